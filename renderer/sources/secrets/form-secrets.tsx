import { useState } from 'react';
import { SECRETS_OF, type SourceSecrets } from '../../../core/contract/connector.ts';
import type { Source } from '../../../core/contract/sources.ts';
import { RememberSecret } from '../../connections/account/secret-fields.tsx';
import { Notice } from '../../ui/notice.tsx';
import { SmallHint } from '../../ui/text.tsx';
import { type SourceValues, sourceValues } from '../form/source-values.ts';
import { practiceSecrets } from './practice-hr.ts';
import { SecretInputs, secretWords } from './secret-inputs.tsx';

/** Who the secrets go to. The engine forgets them when this changes. */
function recipientOf({ auth, baseUrl, variables }: SourceValues): string {
  const address = variables.reduce((url, { name, value }) => url.replaceAll(`{${name}}`, value), baseUrl);
  return JSON.stringify([
    auth.type,
    URL.parse(address)?.origin,
    auth.type.startsWith('oauth') && auth.tokenUrl,
  ]);
}

/** The secrets typed in the builder, which last until it closes. */
export function useFormSecrets(form: SourceValues) {
  const { type } = form.auth;
  const [byType, setByType] = useState<Partial<Record<typeof type, SourceSecrets>>>({});
  const [remember, setRemember] = useState(true);
  const [clearings, setClearings] = useState(0);
  const typed = byType[type] ?? {};
  const practice = practiceSecrets(form);
  const isTyped = Object.values(typed).some(Boolean);
  return {
    typed,
    isTyped,
    toSend: practice ?? (isTyped ? typed : undefined),
    remember: remember && !practice,
    boxesKey: `${type} ${clearings}`,
    setTyped: (secrets: SourceSecrets) => setByType({ ...byType, [type]: secrets }),
    setRemember,
    /** Empties the boxes, and keeps what was in them. */
    clearBoxes: () => setClearings(clearings + 1),
  };
}

interface FormSecretsProps {
  form: SourceValues;
  saved: Source | undefined;
  secrets: ReturnType<typeof useFormSecrets>;
}

export function FormSecrets({ form, saved, secrets }: FormSecretsProps) {
  const { type } = form.auth;
  if (SECRETS_OF[type].needs.length === 0) return null;
  if (practiceSecrets(form)) {
    return (
      <Notice tone="success" title="This is the practice HR API">
        Muster fills in its token. Its paths are /employees, which takes the parameter updated_since, and
        /employees/1/training.
      </Notice>
    );
  }
  const words = secretWords(type);
  const hadSome = saved?.secrets === 'keychain' || saved?.secrets === 'untilClose';
  const stored = hadSome && recipientOf(sourceValues(saved.connector)) === recipientOf(form);
  const kept = saved?.secrets === 'keychain' ? 'in this computer’s keychain' : 'only until Muster closes';
  return (
    <>
      {saved && !stored && !secrets.isTyped && (
        <Notice tone="warning">
          {hadSome
            ? `The address or the sign-in has changed, so the ${words} must be typed again.`
            : `Muster does not have the ${words}. Type it here, or when you next run the source.`}
        </Notice>
      )}
      <SecretInputs
        key={secrets.boxesKey}
        type={type}
        typed={secrets.typed}
        stored={stored}
        onChange={secrets.setTyped}
      />
      {stored && !secrets.isTyped ? (
        <SmallHint>
          The {words} is kept {kept}, and is never shown again.
        </SmallHint>
      ) : (
        <RememberSecret name={words} checked={secrets.remember} onChange={secrets.setRemember} />
      )}
    </>
  );
}
