import { DescribeExecutionCommand, ExecutionDoesNotExist, SFNClient } from '@aws-sdk/client-sfn';
import type { Claimant } from '../../core/run/claim';
import { SERVICE_CLIENT_OPTIONS } from './service-client';

export function executionClaimant(executionArn: string): Claimant {
  return {
    id: executionArn,
    async isStillRunning(otherArn: string): Promise<boolean> {
      try {
        const command = new DescribeExecutionCommand({ executionArn: otherArn });
        return (await new SFNClient(SERVICE_CLIENT_OPTIONS).send(command)).status === 'RUNNING';
      } catch (error) {
        if (error instanceof ExecutionDoesNotExist) return false;
        throw error;
      }
    },
  };
}
