export default {
  test: {
    include: ["tests/**/*.test.ts"],
    // A browser test keeps about one core busy, and some tests use several threads.
    maxWorkers: 2,
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 20_000 } },
  },
};
