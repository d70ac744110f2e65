export default {
  test: {
    include: ["tests/**/*.test.ts"],
    // Many tests use every core themselves.
    fileParallelism: false,
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 20_000 } },
  },
};
