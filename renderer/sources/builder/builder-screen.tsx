import type { Connector } from '../../../core/contract/connector.ts';
import { WithSource } from '../page/with-source.tsx';
import { Builder } from './builder.tsx';

export function BuilderScreen(subject: { id: string } | { start: Connector }) {
  if ('start' in subject) return <Builder start={subject.start} />;
  return (
    <WithSource id={subject.id}>{(source) => <Builder start={source.connector} saved={source} />}</WithSource>
  );
}
