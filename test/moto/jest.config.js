module.exports = {
  ...require('../../jest.config.js'),
  rootDir: '../..',
  roots: ['<rootDir>/test/moto'],
  testPathIgnorePatterns: [],
  testTimeout: 600_000,
};
