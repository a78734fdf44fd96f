// Loaded into the server under test. On SIGUSR2 it collects its garbage, and prints what is left.
process.on('SIGUSR2', () => {
  require('node:v8').setFlagsFromString('--expose-gc');
  require('node:vm').runInNewContext('gc')();
  console.error(`Live heap: ${process.memoryUsage().heapUsed / 2 ** 20} MB`);
});
