/** A request that failed. `status` is 0 where no answer came. */
class ApiError extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

export function hasStatus(error: unknown, ...statuses: number[]): boolean {
  return error instanceof ApiError && statuses.includes(error.status);
}

/** Whether asking again may help: the server was unreachable or failed, and did not refuse. */
export function isTransient(error: unknown): boolean {
  return error instanceof ApiError && (error.status === 0 || error.status >= 500);
}

interface Answer<Data> {
  data?: Data;
  error?: unknown;
  response: Response;
}

/** The body of a successful answer; otherwise throws the server's own problem text. */
export async function unwrap<Data>(request: Promise<Answer<Data>>): Promise<Data> {
  const { data, error, response } = await request.catch(() => {
    throw new ApiError(0, "The server did not answer. Check that curvebench is running.");
  });
  if (response.ok && data !== undefined) return data;
  const detail = (error as { detail?: unknown } | undefined)?.detail;
  throw new ApiError(
    response.status,
    typeof detail === "string" ? detail : `The server answered with status ${response.status}.`,
  );
}

interface Page<Item> {
  items: Item[];
  next: string | null;
}

const MAX_PAGE_SIZE = 500;

export async function allPages<Item>(
  getPage: (query: { limit: number; cursor?: string }) => Promise<Answer<Page<Item>>>,
): Promise<Item[]> {
  const items: Item[] = [];
  let cursor: string | undefined;
  do {
    const page: Page<Item> = await unwrap(getPage({ limit: MAX_PAGE_SIZE, cursor }));
    items.push(...page.items);
    cursor = page.next ?? undefined;
  } while (cursor);
  return items;
}
