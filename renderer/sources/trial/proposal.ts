import { describePaging } from '../../../core/contract/connector.ts';
import type { Proposal } from '../../../core/contract/sources.ts';
import { listed } from '../../../core/contract/words.ts';
import { pairsOf } from '../form/rows.ts';
import {
  AFTER_LAST_PAGE,
  type EndpointValues,
  terminatorValues,
  transformerValues,
} from '../form/source-values.ts';

/** The endpoint with the proposal taken up, and what that changes. Nothing set since the test is overwritten. */
export function withProposal(endpoint: EndpointValues, proposal: Proposal) {
  const accepted = { ...endpoint };
  const changes: string[] = [];
  const take = (words: string, settings: Partial<EndpointValues>) => {
    changes.push(words);
    Object.assign(accepted, settings);
  };
  const { records, keys, terminator, total, afterLastPage, notFoundIsEmpty } = proposal;
  const rule = proposal.transformers?.find(({ type }) => type !== 'output');
  const pivots = proposal.pivotPaths?.filter((path) => !endpoint.pivotPaths.includes(path)) ?? [];

  if (records && !endpoint.records) take(`Records: ${records}`, { records });
  if (keys && endpoint.keys.length === 0) take(`Key: ${listed(keys)}`, { keys });
  if (rule && endpoint.transformers.every(({ type }) => type === 'output')) {
    const firstValue = pairsOf(proposal.parameters ?? {}).filter(
      ({ name }) =>
        rule.type === 'incrementing' &&
        name === rule.parameter &&
        !endpoint.parameters.some((pair) => pair.name === name),
    );
    take(`Paging: ${describePaging(rule)}`, {
      transformers: [transformerValues(rule), ...endpoint.transformers],
      parameters: [...endpoint.parameters, ...firstValue],
    });
  }
  if (terminator && endpoint.terminator.kind === 'never') {
    take(`Stop: when ${terminator.selector} is ${terminator.equalsSelector ?? terminator.value}`, {
      terminator: terminatorValues(terminator),
    });
  }
  if (pivots.length > 0)
    take(`Pivot paths: ${listed(pivots)}`, { pivotPaths: [...endpoint.pivotPaths, ...pivots] });
  if (total && !endpoint.total) take(`Total: ${total}`, { total });
  if (afterLastPage && endpoint.afterLastPage !== String(afterLastPage))
    take(`After the last page: ${AFTER_LAST_PAGE[afterLastPage]}`, { afterLastPage: `${afterLastPage}` });
  if (notFoundIsEmpty && !endpoint.notFoundIsEmpty)
    take('“404 Not found” means no records', { notFoundIsEmpty });
  return { accepted, changes };
}
