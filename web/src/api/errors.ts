/** The server's refusal, in its own words. Status 0 means that it could not be reached. */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

/** The request was made from a revision that is no longer the latest. */
export class StaleError extends ApiError {
  constructor(status: number) {
    super(status, 'Someone else changed this after you loaded it, so your change was not saved. Open it again to see theirs.');
  }
}

export async function refusalOf(response: Response): Promise<ApiError> {
  const text = (await response.text()).trim();
  // NiFi's API has no status code for this, and its clients know it by these words.
  if (/^\[\d+\] is not the most up-to-date revision/.test(text)) return new StaleError(response.status);
  const isOurs = response.headers.get('Content-Type')?.startsWith('text/plain');
  return new ApiError(response.status, isOurs && text ? text : `The server answered ${response.status} ${response.statusText}.`);
}

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));
