import { Duration } from 'aws-cdk-lib';
import {
  type Alarm,
  type CfnAlarm,
  ComparisonOperator,
  Metric,
  Stats,
  TreatMissingData,
} from 'aws-cdk-lib/aws-cloudwatch';
import { Construct } from 'constructs';
import { BREACHES_TO_PAGE } from '../core/canary/streak';
import type { Suite } from '../core/config/schema';
import { METRIC_NAMESPACE, type MetricName, metricDimensions } from '../core/metrics/metrics';
import type { ScheduledKind } from '../core/store/keys';
import type { Alerts } from './alerts';

export interface SuiteAlarmsProps {
  readonly deploymentName: string;
  readonly suite: Suite;
  readonly alerts: Alerts;
}

interface Silence {
  readonly period: Duration;
  readonly periods: number;
}

// A wall-clock alarm takes no 30-minute period. This lets one lost window through, even if the next is slow.
const CANARY_SILENCE: Silence = { period: Duration.minutes(5), periods: 18 };
const DAILY_SILENCE: Silence = { period: Duration.hours(1), periods: 26 };

export function contactOf({ owner, runbook }: Suite): string {
  return `Owner: ${owner ?? 'not set'}. Runbook: ${runbook ?? "docs/runbook.md in Ninefold's package"}`;
}

/** A suite's page, its ticket, and the heartbeats that notice when neither could fire. */
export class SuiteAlarms extends Construct {
  constructor(
    scope: Construct,
    id: string,
    private readonly props: SuiteAlarmsProps,
  ) {
    super(scope, id);
    const { suite, alerts } = props;
    if (suite.canary.enabled) {
      const breached = `breached ${BREACHES_TO_PAGE} canary windows in a row. A healthy window clears this.`;
      alerts.pageOn(this.gaugeAlarm('page', this.metric('BreachStreak', 'canary'), BREACHES_TO_PAGE, breached));
      alerts.pageOn(this.heartbeatAlarm('canary', CANARY_SILENCE));
    }
    if (suite.daily.enabled) {
      const missed = 'missed its thresholds in the daily run. A daily run that meets them clears this.';
      alerts.openTicketOn(this.gaugeAlarm('ticket', this.metric('ThresholdMissed', 'daily'), 1, missed));
      alerts.openTicketOn(this.heartbeatAlarm('daily', DAILY_SILENCE));
    }
  }

  metric(metricName: MetricName, kind: ScheduledKind): Metric {
    const dimensionsMap = metricDimensions(this.props.deploymentName, this.props.suite.name, kind);
    return new Metric({ namespace: METRIC_NAMESPACE, metricName, dimensionsMap });
  }

  private naming(id: string, what: string): { alarmName: string; alarmDescription: string } {
    const { deploymentName, suite } = this.props;
    return {
      alarmName: `${deploymentName}-${suite.name}-${id}`,
      alarmDescription: `${suite.name} in ${deploymentName} ${what} ${contactOf(suite)}`,
    };
  }

  // Code counts the streak, because CloudWatch's own "3 of 3" can fire on one breach followed by silence.
  // The maximum is not changed by a repeated point, and the state holds between points.
  private gaugeAlarm(id: string, metric: Metric, threshold: number, what: string): Alarm {
    return metric.with({ statistic: Stats.MAXIMUM, period: Duration.minutes(5) }).createAlarm(this, id, {
      ...this.naming(id, what),
      threshold,
      evaluationPeriods: 1,
      treatMissingData: TreatMissingData.IGNORE,
    });
  }

  private heartbeatAlarm(kind: ScheduledKind, { period, periods }: Silence): Alarm {
    const id = `${kind}-silent`;
    const minutes = period.toMinutes() * periods;
    const span = minutes < 120 ? `${minutes} minutes` : `${minutes / 60} hours`;
    const alarm = this.metric('Heartbeat', kind)
      .with({ statistic: Stats.SUM, period })
      .createAlarm(this, id, {
        ...this.naming(id, `has had no conclusive ${kind} run for ${span}, so a fault in the agent would go unseen.`),
        threshold: 1,
        comparisonOperator: ComparisonOperator.LESS_THAN_THRESHOLD,
        evaluationPeriods: periods,
        treatMissingData: TreatMissingData.BREACHING,
      });
    const resource = alarm.node.defaultChild as CfnAlarm;
    // A sliding window looks further back than it says, and a new alarm would fire before the first run.
    resource.evaluationWindow = { wallClockWindow: { timezone: 'UTC' } };
    resource.warmUpConfiguration = {
      warmUpPeriodDurationInMinutes: minutes,
      onlyStartEvaluatingAfterWarmUpPeriodEnds: true,
    };
    return alarm;
  }
}
