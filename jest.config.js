module.exports = {
  roots: ['<rootDir>/test'],
  testPathIgnorePatterns: ['/test/moto/'],
  transform: { '^.+\\.ts$': ['@swc/jest', { jsc: { target: 'es2022' } }] },
  setupFiles: ['<rootDir>/test/support/offline.ts'],
  setupFilesAfterEnv: ['<rootDir>/test/support/cleanup.ts'],
  testTimeout: 120_000,
  maxWorkers: 2,
};
