import { LogOut as LogOutIcon } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { savedDraftKeys, useDraft } from '@/client/draft-state';
import { logOut, useLogin } from '@/client/login';
import { Button, IconButton } from '@/components/ui/button';
import { Dialog } from '@/components/ui/dialog';
import { Notice } from '@/components/ui/states';

export function LogOut(): ReactNode {
  const user = useLogin((login) => login?.user);
  const [question, setQuestion] = useState<{ failure?: string }>();
  if (!user) return null;

  const hasDraft = (): boolean => useDraft.getState().entries.length > 0 || savedDraftKeys(user).length > 0;
  const close = (): void => setQuestion(undefined);
  async function leave(): Promise<void> {
    const failure = await logOut();
    if (failure) setQuestion({ failure });
  }
  return (
    <>
      <IconButton label="Log out" icon={LogOutIcon} onClick={() => (hasDraft() ? setQuestion({}) : leave())} />
      {question && (
        <Dialog
          title="Log out"
          onClose={close}
          actions={
            <>
              <Button onClick={close}>Stay logged in</Button>
              <Button variant="danger" onClick={leave}>
                {hasDraft() ? 'Discard the draft and log out' : 'Try again'}
              </Button>
            </>
          }
        >
          {hasDraft() && <p>Logging out removes your draft from this browser. To keep it, download it from Review.</p>}
          {question.failure && <Notice tone="error">{`You are still logged in. ${question.failure}`}</Notice>}
        </Dialog>
      )}
    </>
  );
}
