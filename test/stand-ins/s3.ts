import { ServiceError } from './aws';

/** Objects with conditional writes and paged listings. Pages are small, so that paging is always exercised. */
export class S3 {
  objects = new Map();
  pageSize = 25;
  /** The KMS key of the bucket, which a caller needs rights on too. */
  keyArn;

  async handle({ method, url, headers, bytes, needs }) {
    const [bucket, ...path] = decodeURIComponent(url.pathname).slice(1).split('/');
    const key = path.join('/');
    const bucketArn = `arn:aws:s3:::${bucket}`;
    if (Buffer.byteLength(key) > 1024) throw new ServiceError('KeyTooLongError', key);
    if (!key) {
      needs('s3:ListBucket', bucketArn);
      return this.list(url.searchParams);
    }
    needs(method === 'PUT' ? 's3:PutObject' : 's3:GetObject', `${bucketArn}/${key}`);
    if (this.keyArn) needs(method === 'PUT' ? 'kms:GenerateDataKey' : 'kms:Decrypt', this.keyArn);
    if (method === 'PUT') {
      if (!headers['content-length']) throw new ServiceError('MissingContentLength', key, 411);
      if (headers['if-none-match'] === '*' && this.objects.has(key))
        throw new ServiceError('PreconditionFailed', key, 412);
      this.objects.set(key, bytes);
      return {};
    }
    if (this.objects.has(key)) return { body: this.objects.get(key) };
    needs('s3:ListBucket', bucketArn);
    throw new ServiceError('NoSuchKey', key, 404);
  }

  keys(prefix = '') {
    return [...this.objects.keys()].filter((key) => key.startsWith(prefix)).sort();
  }

  text(prefix = '') {
    return this.keys(prefix)
      .map((key) => String(this.objects.get(key)))
      .join('');
  }

  list(query) {
    const after = query.get('continuation-token') ?? query.get('start-after') ?? '';
    const keys = this.keys(query.get('prefix') ?? '').filter((key) => key > after);
    const page = keys.slice(0, this.pageSize);
    const more =
      keys.length > page.length
        ? `<IsTruncated>true</IsTruncated><NextContinuationToken>${page.at(-1)}</NextContinuationToken>`
        : '';
    return {
      body: `<ListBucketResult>${more}${page.map((key) => `<Contents><Key>${key}</Key></Contents>`).join('')}</ListBucketResult>`,
    };
  }
}
