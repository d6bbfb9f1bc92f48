import { Select, SimpleGrid, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { type Destination, type DestinationKind, secretWordOf } from '../../../core/contract/destinations.ts';
import { useAction } from '../../shell/engine/calls.ts';
import { FormDialog } from '../../ui/form-dialog.tsx';
import { RememberSecret } from '../account/secret-fields.tsx';
import { KIND_NAMES } from './destination-wording.ts';
import { errorsIn, type FormValues, initialValues, keepsSecret, placeOf } from './form-values.ts';
import { PLACE_FIELDS } from './place-fields.tsx';

const KINDS = Object.entries(KIND_NAMES).map(([value, label]) => ({ value, label }));

interface DestinationFormProps {
  destination: Destination | undefined;
  onClose(): void;
}

export function DestinationForm({ destination, onClose }: DestinationFormProps) {
  const save = useAction('destinations.save');
  const form = useForm<FormValues>({
    initialValues: initialValues(destination),
    validate: (values) => errorsIn(values, destination),
  });
  const { values } = form;
  const PlaceFields = PLACE_FIELDS[values.kind];
  const isSecretKept = keepsSecret(destination, values);

  function chooseKind(kind: string | null) {
    if (kind === values.kind) return;
    // One kind's secret and address must not be used, unseen, for another.
    form.setValues({ kind: kind as DestinationKind, secret: '', passphrase: '', endpoint: '' });
    form.clearErrors();
    save.reset();
  }

  function submit() {
    const { name, secret, passphrase, remember } = values;
    const place = placeOf(values);
    if (!place) return;
    save.mutate(
      {
        id: destination?.id,
        name,
        place,
        secret: secret || undefined,
        passphrase: passphrase || undefined,
        remember,
      },
      { onSuccess: onClose },
    );
  }

  return (
    <FormDialog
      title={destination ? `Edit ${destination.name}` : 'Add a destination'}
      size={600}
      action={save}
      onSubmit={form.onSubmit(submit)}
      onClose={onClose}
    >
      <SimpleGrid cols={2}>
        <TextInput data-autofocus label="Name" maxLength={200} {...form.getInputProps('name')} />
        <Select label="Kind" data={KINDS} value={values.kind} onChange={chooseKind} />
      </SimpleGrid>
      <PlaceFields form={form} keepsSecret={isSecretKept} />
      {values.kind !== 'folder' && (values.secret !== '' || !isSecretKept) && (
        <RememberSecret
          name={secretWordOf(values)}
          checked={values.remember}
          onChange={(remember) => form.setFieldValue('remember', remember)}
        />
      )}
    </FormDialog>
  );
}
