import { decodeText } from '../../files/text';
import { request, type RequestOptions } from '../../network/request';

const MAXIMUM_PAGE_BYTES = 10e6;

export interface WebClient extends Omit<RequestOptions, 'headers'> {
  /** Wikimedia asks that a client say how to reach whoever runs it, and slows down one that does not. */
  readonly contact?: string;
}

interface WebPage {
  readonly contentType: string;
  readonly text: string;
}

export async function fetchPage(address: URL, { contact, shell, signal }: WebClient): Promise<WebPage> {
  if (!/^https?:$/.test(address.protocol)) throw new Error('only http and https addresses are read');
  const headers = { 'user-agent': userAgent(contact) };
  return request(address, { shell, headers, signal }, async (response, body) => {
    const bytes = await readBody(body);
    const contentType = response.headers.get('content-type') ?? '';
    const charset = /charset=([\w-]+)/.exec(contentType)?.[1];
    const text = await decodeText(address.href, bytes, charset);
    return { contentType, text };
  });
}

function userAgent(contact: string | undefined): string {
  const about = contact ? `speech test workbench; ${contact}` : 'speech test workbench';
  return `Earmark/0.1 (${about})`;
}

/** Counts the bytes as they come, because a server need not say how many there will be. */
async function readBody(body: AsyncIterable<Uint8Array>): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body) {
    size += chunk.length;
    if (size > MAXIMUM_PAGE_BYTES) throw new Error(`it is over the limit of ${MAXIMUM_PAGE_BYTES / 1e6} MB`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
