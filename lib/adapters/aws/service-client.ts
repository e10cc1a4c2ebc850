/** For the services that keep our own records. The SDK sets no timeout, so a dead socket would hang a Lambda. */
export const SERVICE_CLIENT_OPTIONS = {
  maxAttempts: 6,
  requestHandler: { connectionTimeout: 5000, requestTimeout: 45_000, throwOnRequestTimeout: true },
} as const;
