import type { Page } from '../contract/call.ts';
import type { CallInput } from '../contract/index.ts';
import { refuse } from '../contract/result.ts';
import type { Extraction, LoggedRequest } from '../contract/sources.ts';
import type { ExtractionFilter } from '../store/source-store.ts';
import { newId } from '../system/ids.ts';
import { problemOf } from '../system/problems.ts';
import { interrupted } from '../system/process-lock.ts';
import { extract, type Fetching, LAST_GOOD_RUN } from './extract.ts';
import type { Api, RequestLog } from './fetching/api-client.ts';
import { openApi, type SourceServices } from './open-api.ts';

const ANNOUNCE_EVERY_MS = 250;
const MAX_LOGGED_REQUESTS = 500;

interface Active {
  extraction: Extraction;
  requests: LoggedRequest[];
  cancel: AbortController;
  ended?: Promise<void>;
}

/** Starts, follows and cancels runs of sources. A source's lock keeps its runs from overlapping. */
export class Extractor {
  readonly #services: SourceServices;
  readonly #active = new Map<string, Active>();

  constructor(services: SourceServices) {
    this.#services = services;
  }

  async start({
    sourceId,
    mode,
    secrets: given,
    allowsFewer,
  }: CallInput<'extractions.start'>): Promise<Extraction> {
    const { sources, store, clock, emit } = this.#services;
    const source = sources.get(sourceId);
    const { connector } = source;
    const secrets = await sources.secretsFor(connector, given, source);
    this.#noticeInterrupted();
    const extraction: Extraction = {
      id: newId(),
      sourceId,
      sourceName: connector.name,
      mode,
      status: 'running',
      message: null,
      startedAt: clock.now().toISOString(),
      endedAt: null,
      endpoints: [],
      notes: [],
    };
    const note = (text: string) => void (extraction.notes.includes(text) || extraction.notes.push(text));
    const requests: LoggedRequest[] = [];
    const log: RequestLog = (request) => {
      // Endpoints are fetched one at a time.
      const endpoint = extraction.endpoints.find(({ state }) => state === 'fetching')?.name ?? '';
      const durationMs = Math.round(request.durationMs);
      requests.push({ at: clock.now().toISOString(), endpoint, ...request, durationMs });
      if (requests.length > MAX_LOGGED_REQUESTS) requests.shift();
    };

    const lock = sources.lock(sourceId);
    let api: Api | undefined;
    try {
      api = await openApi(connector, secrets, { note, log }, this.#services);
      store.sources.saveExtraction(extraction, []);
    } catch (error) {
      await api?.close();
      lock.release();
      throw error;
    }
    const active: Active = { extraction, requests, cancel: new AbortController() };
    this.#active.set(extraction.id, active);
    const fetching = { extraction, connector, api, note, allowsFewer, signal: active.cancel.signal };
    active.ended = this.#drive(fetching, requests).finally(() => {
      this.#active.delete(extraction.id);
      lock.release();
      emit({ type: 'extraction', extraction });
    });
    return structuredClone(extraction);
  }

  get(id: string): { extraction: Extraction; requests: LoggedRequest[] } {
    const active = this.#active.get(id);
    if (active) return structuredClone({ extraction: active.extraction, requests: active.requests });
    this.#noticeInterrupted();
    return this.#services.store.sources.extraction(id) ?? refuse('notFound', `There is no run “${id}”.`);
  }

  list(filter: ExtractionFilter): Page<Extraction> {
    this.#noticeInterrupted();
    const { total, rows } = this.#services.store.sources.extractions(filter);
    return { total, rows: rows.map((row) => structuredClone(this.#active.get(row.id)?.extraction ?? row)) };
  }

  async wait(id: string): Promise<Extraction> {
    const active = this.#active.get(id);
    await active?.ended;
    return active?.extraction ?? this.get(id).extraction;
  }

  async cancel(id: string): Promise<Extraction> {
    this.#active.get(id)?.cancel.abort();
    const extraction = await this.wait(id);
    return extraction.status === 'running'
      ? refuse('busy', 'Another Muster is running this source. Cancel it there.')
      : extraction;
  }

  async close(): Promise<void> {
    await Promise.all([...this.#active.keys()].map((id) => this.cancel(id)));
  }

  /** Takes a run to its end, and records how it went. It never rejects. */
  async #drive(fetching: Omit<Fetching, 'sourceDatabase'>, requests: LoggedRequest[]): Promise<void> {
    const { sources, store, clock, emit } = this.#services;
    const { extraction, api, signal } = fetching;
    const ticker = setInterval(
      () => emit({ type: 'extraction', extraction: structuredClone(extraction) }),
      ANNOUNCE_EVERY_MS,
    );
    try {
      await sources.write(
        extraction.sourceId,
        (sourceDatabase) => extract({ ...fetching, sourceDatabase }),
        () => extraction.notes.push('The source’s tables were damaged, so Muster has made them again.'),
      );
      extraction.status = 'finished';
    } catch (error) {
      const { code, cause = code, message, mend } = problemOf(error);
      const failure = { status: 'failed', message: api.hide(message), cause, mend };
      Object.assign(extraction, signal.aborted ? { status: 'cancelled' } : failure);
    }
    clearInterval(ticker);
    extraction.endedAt = clock.now().toISOString();
    await api.close();
    try {
      store.sources.saveExtraction(extraction, requests);
    } catch (error) {
      extraction.notes.push(`The run could not be recorded. ${problemOf(error).message}`);
    }
  }

  /** Ends the runs whose process has died, perhaps between committing the tables and saying so. */
  #noticeInterrupted(): void {
    const { sources, store } = this.#services;
    const end = (extraction: Extraction): Extraction => {
      const hadFinished = sources.stateOf(extraction.sourceId, LAST_GOOD_RUN) === extraction.id;
      const message = hadFinished ? null : 'Muster closed before the run had finished.';
      const ended: Extraction = { ...extraction, status: hadFinished ? 'finished' : 'failed', message };
      store.sources.saveExtraction(ended, []);
      return ended;
    };
    for (const { id, sourceId } of store.sources.extractions({ status: 'running', offset: 0, limit: -1 })
      .rows) {
      if (this.#active.has(id)) continue;
      interrupted(sources.lockPath(sourceId), () => store.sources.extraction(id)?.extraction, end);
    }
  }
}
