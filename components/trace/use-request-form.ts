import { useSearchParams } from 'next/navigation';
import { useEffect, useRef, useState } from 'react';
import { changeUrl } from '@/client/use-url-state';
import { formFromParams, isCurlLine, paramsOf, type RequestForm, withoutCredentials } from './request';

/** The page's request. The URL follows it, less any credentials; a link followed from elsewhere replaces it. */
export function useRequestForm(): [RequestForm, (form: RequestForm) => void] {
  const inUrl = JSON.stringify(formFromParams(useSearchParams()));
  const [form, setForm] = useState<RequestForm>(() => JSON.parse(inUrl));
  // The URL changes late, so several keystrokes may be on their way to it.
  const written = useRef<string[]>([]);
  useEffect(() => {
    const own = written.current.lastIndexOf(inUrl);
    written.current = written.current.slice(own < 0 ? Number.POSITIVE_INFINITY : own);
    if (own < 0) setForm(JSON.parse(inUrl));
  }, [inUrl]);

  const change = (next: RequestForm): void => {
    setForm(next);
    if (isCurlLine(next.url)) return;
    const params = paramsOf(withoutCredentials(next));
    written.current.push(
      JSON.stringify(formFromParams(new URLSearchParams(Object.entries(params).filter(([, it]) => it)))),
    );
    changeUrl(params);
  };
  return [form, change];
}
