// The API that the extraction benchmark reads. It prints its address, and serves until its input closes.
import { createServer } from 'node:http';

const PAGE_SIZE = 500;
const TOWNS = ['Sampleton', 'Fiction Vale', 'Pretendham'];

const record = (id) =>
  `{"id":${id},"employee_no":"E${id}","first_name":"Madeup${id % 977}","last_name":"Person${id % 7919}",` +
  `"email":"person${id}@example.net","mobile":"07700 900${100 + (id % 900)}","hours":${id % 40}.5,` +
  `"active":${id % 5 > 0},"manager_id":${id % 11 === 0 ? null : id % 500},"start_date":"20${10 + (id % 15)}-03-01",` +
  `"updated_at":"2026-01-05T09:00:00Z","home":{"town":"${TOWNS[id % 3]}","postcode":"TE${id % 99} 1ST"},` +
  `"roles":["Carer","Role ${id % 9}"]}`;

const server = createServer((request, response) => {
  const query = new URL(request.url, 'http://localhost').searchParams;
  const [count, after] = [Number(query.get('count')), Number(query.get('cursor'))];
  const last = Math.min(count, after + PAGE_SIZE);
  const data = Array.from({ length: last - after }, (_, index) => record(after + index + 1));
  response.setHeader('content-type', 'application/json');
  response.end(`{"data":[${data}],"next":${last < count ? last : null},"total":${count}}`);
}).listen(0, '127.0.0.1', () => console.log(`http://127.0.0.1:${server.address().port}`));

process.stdin.resume().on('end', () => process.exit());
