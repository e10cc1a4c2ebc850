export { Alerts, type AlertsProps, type Subscribers } from './alerts';
export { type DeployedSuite, type Deployment, loadDeployment } from './deployment';
export { type FilterStrength, SafetyGuardrail, type SafetyGuardrailProps } from './guardrail';
export type { Network } from './handler-function';
export { RunArchive, type RunArchiveProps } from './run-archive';
export { createStacks, type Stacks } from './stacks';
export { SuiteMonitor, type SuiteMonitorProps } from './suite-monitor';
export { Warehouse, type WarehouseProps } from './warehouse';
