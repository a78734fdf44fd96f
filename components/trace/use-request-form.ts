import { useSearchParams } from 'next/navigation';
import { useCallback, useEffect, useRef, useState } from 'react';
import { changeUrl } from '@/client/use-url-state';
import { formFromParams, isCurlLine, paramsOf, type RequestForm } from './request';

interface RequestInUrl {
  readonly form: RequestForm;
  readonly change: (form: RequestForm) => void;
  /** Puts the request in the URL, in the form in which it may be shared. */
  readonly publish: (shared: RequestForm) => void;
}

/** The page's request. A link followed from elsewhere replaces it. */
export function useRequestForm(): RequestInUrl {
  const inUrl = JSON.stringify(formFromParams(useSearchParams()));
  const [form, setForm] = useState<RequestForm>(() => JSON.parse(inUrl));
  // The URL changes late, so several keystrokes may be on their way to it.
  const written = useRef<string[]>([]);
  const isTyped = useRef(false);
  useEffect(() => {
    const own = written.current.lastIndexOf(inUrl);
    written.current = written.current.slice(own < 0 ? Number.POSITIVE_INFINITY : own);
    if (own >= 0) return;
    isTyped.current = false;
    setForm(JSON.parse(inUrl));
  }, [inUrl]);

  const change = (next: RequestForm): void => {
    isTyped.current = true;
    setForm(next);
  };
  const publish = useCallback((shared: RequestForm): void => {
    if (!isTyped.current || isCurlLine(shared.url)) return;
    const params = paramsOf(shared);
    written.current.push(
      JSON.stringify(formFromParams(new URLSearchParams(Object.entries(params).filter(([, it]) => it)))),
    );
    changeUrl(params);
  }, []);
  return { form, change, publish };
}
