/** Lines that are added over time. Each is stored by the time `append` resolves. */
export interface Log {
  append(lines: string): Promise<void>;
  close(): Promise<void>;
}

/** Write-once files by key: a folder on a laptop, a bucket on AWS. */
export interface Store {
  /** Where a key is, as a path or an `s3://` address. */
  locate(key: string): string;
  /** Writes the file, whole or not at all. False if the key was taken. */
  create(key: string, text: string): Promise<boolean>;
  /** The file's text in pieces, or undefined if there is none. */
  open(key: string): Promise<AsyncIterable<string> | undefined>;
  /** The keys under a prefix that ends in a slash, ascending, from the first one past `after`. */
  list(prefix: string, after?: string): AsyncIterable<string>;
  /** Starts new files under the prefix. Their keys sort by when they were started. */
  openLog(prefix: string): Log;
}
