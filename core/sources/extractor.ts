import type { Page } from '../contract/call.ts';
import type { Connector, SourceSecrets } from '../contract/connector.ts';
import { refuse } from '../contract/result.ts';
import type { Extraction, LoggedRequest } from '../contract/sources.ts';
import type { ExtractionFilter, SourceStore } from '../store/source-store.ts';
import type { Clock } from '../system/clock.ts';
import { newId } from '../system/ids.ts';
import { problemOf } from '../system/problems.ts';
import { interrupted } from '../system/process-lock.ts';
import { extract, LAST_GOOD_RUN } from './extract.ts';
import type { RequestLog } from './fetching/api-client.ts';
import type { OpenApi, OpenedApi } from './open-api.ts';
import type { Sources } from './sources.ts';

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
  readonly #sources: Sources;
  readonly #store: SourceStore;
  readonly #openApi: OpenApi;
  readonly #clock: Clock;
  readonly #announce: (extraction: Extraction) => void;
  readonly #active = new Map<string, Active>();

  constructor(
    sources: Sources,
    store: SourceStore,
    openApi: OpenApi,
    clock: Clock,
    announce: (extraction: Extraction) => void,
  ) {
    this.#sources = sources;
    this.#store = store;
    this.#openApi = openApi;
    this.#clock = clock;
    this.#announce = announce;
  }

  async start(sourceId: string, mode: Extraction['mode'], given?: SourceSecrets): Promise<Extraction> {
    const source = this.#sources.get(sourceId);
    const secrets = await this.#sources.secretsFor(source.connector, given, source);
    this.#noticeInterrupted();
    const startedAt = this.#clock.now().toISOString();
    const extraction: Extraction = {
      id: newId(),
      sourceId,
      sourceName: source.connector.name,
      mode,
      status: 'running',
      message: null,
      startedAt,
      endedAt: null,
      endpoints: [],
      notes: [],
    };
    const note = (text: string) => void (extraction.notes.includes(text) || extraction.notes.push(text));

    const lock = this.#sources.lock(sourceId);
    let opened: OpenedApi | undefined;
    try {
      opened = await this.#openApi(source.connector, secrets, note);
      this.#store.saveExtraction(extraction, []);
    } catch (error) {
      await opened?.api.close();
      lock.release();
      throw error;
    }
    const active: Active = { extraction, requests: [], cancel: new AbortController() };
    this.#active.set(extraction.id, active);
    active.ended = this.#drive(active, source.connector, opened).finally(() => {
      this.#active.delete(extraction.id);
      lock.release();
      this.#announce(extraction);
    });
    return structuredClone(extraction);
  }

  async get(id: string): Promise<{ extraction: Extraction; requests: LoggedRequest[] }> {
    const active = this.#active.get(id);
    if (active) return structuredClone({ extraction: active.extraction, requests: active.requests });
    this.#noticeInterrupted();
    return this.#store.extraction(id) ?? refuse('notFound', `There is no run “${id}”.`);
  }

  async list(filter: ExtractionFilter): Promise<Page<Extraction>> {
    this.#noticeInterrupted();
    const { total, rows } = this.#store.extractions(filter);
    return { total, rows: rows.map((row) => structuredClone(this.#active.get(row.id)?.extraction ?? row)) };
  }

  async wait(id: string): Promise<Extraction> {
    const active = this.#active.get(id);
    await active?.ended;
    return active?.extraction ?? (await this.get(id)).extraction;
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

  /** It never rejects. */
  async #drive(
    { extraction, requests, cancel }: Active,
    connector: Connector,
    { api, address }: OpenedApi,
  ): Promise<void> {
    const logFor =
      (endpoint: string): RequestLog =>
      ({ method, url }, status, durationMs) => {
        const entry = {
          at: this.#clock.now().toISOString(),
          endpoint,
          method,
          url: api.hide(url.href),
          status,
          durationMs: Math.round(durationMs),
        };
        if (requests.push(entry) > MAX_LOGGED_REQUESTS) requests.shift();
      };
    const ticker = setInterval(() => this.#announce(structuredClone(extraction)), ANNOUNCE_EVERY_MS);
    try {
      await this.#sources.write(
        extraction.sourceId,
        (sourceDatabase) =>
          extract({ extraction, connector, address, sourceDatabase, api, signal: cancel.signal, logFor }),
        () => extraction.notes.push('Its tables were damaged, so they have been set aside and made again.'),
      );
      extraction.status = 'finished';
    } catch (error) {
      extraction.status = cancel.signal.aborted ? 'cancelled' : 'failed';
      extraction.message = cancel.signal.aborted ? null : api.hide(problemOf(error).message);
    }
    clearInterval(ticker);
    extraction.endedAt = this.#clock.now().toISOString();
    await api.close();
    try {
      this.#store.saveExtraction(extraction, requests);
    } catch (error) {
      extraction.notes.push(`The run could not be recorded. ${problemOf(error).message}`);
    }
  }

  /** Its process may have died between committing the tables and saying so. */
  #noticeInterrupted(): void {
    const end = (extraction: Extraction): Extraction => {
      const hadFinished = this.#sources.stateOf(extraction.sourceId, LAST_GOOD_RUN) === extraction.id;
      const message = hadFinished ? null : 'Muster closed before the run had finished.';
      const ended: Extraction = { ...extraction, status: hadFinished ? 'finished' : 'failed', message };
      this.#store.saveExtraction(ended, []);
      return ended;
    };
    for (const { id, sourceId } of this.#store.extractions({ status: 'running', offset: 0, limit: -1 })
      .rows) {
      if (this.#active.has(id)) continue;
      interrupted(this.#sources.lockPath(sourceId), () => this.#store.extraction(id)?.extraction, end);
    }
  }
}
