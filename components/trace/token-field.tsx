import { KeyRound } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button } from '@/components/ui/button';
import { Labelled, TextArea } from '@/components/ui/fields';
import { Notice } from '@/components/ui/states';
import { hasHalfAToken, type RequestForm } from './request';

/** Few requests need one, so it takes no room until it is asked for. */
export function TokenField({ form, onChange }: { form: RequestForm; onChange: (jwt: string) => void }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  if (!isOpen && !form.jwt) {
    return (
      <div>
        <Button small icon={KeyRound} onClick={() => setOpen(true)}>
          Add a token
        </Button>
      </div>
    );
  }
  return (
    <>
      <Labelled label="The token’s claims, as JSON">
        <TextArea
          rows={2}
          placeholder='{"iss": "https://id.example.com", "sub": "ann", "groups": ["staff"]}'
          value={form.jwt ?? ''}
          onChange={onChange}
        />
      </Labelled>
      {hasHalfAToken(form) && <Notice>The claims must be a JSON object.</Notice>}
    </>
  );
}
