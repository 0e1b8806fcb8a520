"""What the tests and the benchmarks share: loopback servers, the bot as a process, and recorded games."""
