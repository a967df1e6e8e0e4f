import { keepPreviousData, MutationCache, QueryClient, useMutation, useQuery } from '@tanstack/react-query';
import { notifyError } from '../ui/notify';
import { api, type ApiPath, type RequestOptions } from './client';

export const queryClient = new QueryClient({
  // The server is often on this machine, so the browser's idea of being offline says nothing.
  defaultOptions: {
    queries: { retry: false, refetchOnWindowFocus: false, networkMode: 'always' },
    mutations: { networkMode: 'always' },
  },
  mutationCache: new MutationCache({
    onError(error, _variables, _context, mutation) {
      if (!mutation.meta?.quiet) notifyError(error);
    },
  }),
});

/** Loads again all that is on the screen. */
export const refresh = () => queryClient.invalidateQueries();

interface GetOptions extends Pick<RequestOptions, 'query'> {
  /** Loads again this often, in milliseconds. */
  every?: number;
  /** Shows the last answer while the path or query changes. */
  keepPrevious?: boolean;
}

/** Reads a path, once it is given. */
export function useGet<T>(to: ApiPath | undefined, { query, every, keepPrevious }: GetOptions = {}) {
  return useQuery({
    queryKey: [to, query],
    queryFn: () => api.get<T>(to as ApiPath, { query }),
    enabled: to !== undefined,
    refetchInterval: every,
    placeholderData: keepPrevious ? keepPreviousData : undefined,
  });
}

interface ChangeOptions<Out> {
  onSuccess?: (result: Out) => void;
  /** The caller shows the error itself. */
  quiet?: boolean;
}

/** Makes a change, and then refreshes the screen. A failure is shown as a notification. */
export function useChange<Out, In = void>(change: (input: In) => Promise<Out>, { onSuccess, quiet }: ChangeOptions<Out> = {}) {
  return useMutation({
    mutationFn: change,
    meta: { quiet },
    onSuccess: (result) => onSuccess?.(result),
    // After a render, so that a dialog which has closed does not ask for what was deleted.
    onSettled: () => void setTimeout(refresh),
  });
}
