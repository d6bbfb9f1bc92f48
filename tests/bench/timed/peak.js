// Loaded before the command, to say how much memory it took.
process.on('exit', () => console.error(`Peak ${process.resourceUsage().maxRSS / 1024} MB`));
