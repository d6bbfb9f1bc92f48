import { expect, test } from 'vitest';
import { proxyUrlFrom } from './system-proxy.ts';

test.each([
  ['DIRECT', null],
  ['', null],
  ['PROXY cache.example:8080', 'http://cache.example:8080'],
  ['HTTPS cache.example:443', 'https://cache.example:443'],
  ['PROXY first.example:80;PROXY second.example:80; DIRECT', 'http://first.example:80'],
  ['DIRECT; PROXY cache.example:8080', null],
  ['SOCKS5 tunnel.example:1080; PROXY cache.example:8080', 'http://cache.example:8080'],
])('the system’s answer "%s" means %s', (answer, url) => {
  expect(proxyUrlFrom(answer)).toBe(url);
});
