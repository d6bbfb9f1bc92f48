import type { Transformer } from '../../../core/contract/connector.ts';
import type { Proposal } from '../../../core/contract/sources.ts';
import { listed } from '../../../core/contract/words.ts';
import { pairsOf } from '../form/rows.ts';
import { type EndpointValues, terminatorValues, transformerValues } from '../form/source-values.ts';

function pagingWords(rule: Transformer): string {
  if (rule.type === 'incrementing') return `Paging: count up ${rule.parameter}`;
  return rule.type === 'translating' && rule.parameter
    ? `Paging: send ${rule.selector} as ${rule.parameter}`
    : `Paging: follow the address in ${rule.selector}`;
}

/** The endpoint with the proposal taken up, and what that changes. Nothing set since the test is overwritten. */
export function withProposal(endpoint: EndpointValues, proposal: Proposal) {
  const accepted = { ...endpoint };
  const changes: string[] = [];
  const take = (words: string, settings: Partial<EndpointValues>) => {
    changes.push(words);
    Object.assign(accepted, settings);
  };
  const { records, keys, terminator, total } = proposal;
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
    take(pagingWords(rule), {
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
  return { accepted, changes };
}
