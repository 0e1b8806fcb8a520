"""What the tests, benchmarks and scripts share: loopback servers, the bot as a process, and sample inputs.

It is type-checked and knows nothing of pytest. Helpers that only tests use are in tests/support.
"""
