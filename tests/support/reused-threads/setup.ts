// Vitest runs this file again before each test file. What it imports is run only once in a process.
import './borrowing.ts';
