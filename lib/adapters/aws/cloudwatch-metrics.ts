import { CloudWatchClient, PutMetricDataCommand } from '@aws-sdk/client-cloudwatch';
import { METRIC_NAMESPACE, type MetricPoint, type MetricSink, metricDimensions } from '../../core/metrics/metrics';
import { chunksOf } from '../../core/values';
import { SERVICE_CLIENT_OPTIONS } from './service-client';

const POINTS_PER_CALL = 1000;

export class CloudWatchMetrics implements MetricSink {
  private readonly client = new CloudWatchClient(SERVICE_CLIENT_OPTIONS);

  constructor(private readonly deployment: string) {}

  async publish(points: readonly MetricPoint[]): Promise<void> {
    // Points carry no time, so they are stamped on arrival: one dated to its window could miss the alarm's period.
    const data = points.map(({ name, value, unit, suite, kind }) => ({
      MetricName: name,
      Value: value,
      Unit: unit,
      Dimensions: Object.entries(metricDimensions(this.deployment, suite, kind)).map(([Name, Value]) => ({
        Name,
        Value,
      })),
    }));
    for (const MetricData of chunksOf(data, POINTS_PER_CALL)) {
      await this.client.send(new PutMetricDataCommand({ Namespace: METRIC_NAMESPACE, MetricData }));
    }
  }
}
