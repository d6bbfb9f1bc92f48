import { Checkbox, Group, NumberInput, PasswordInput, Radio, SimpleGrid, TextInput } from '@mantine/core';
import type { UseFormReturnType } from '@mantine/form';
import type { ReactNode } from 'react';
import type { DestinationKind } from '../../../core/contract/destinations.ts';
import { Advanced } from '../../ui/advanced.tsx';
import { PathChooser } from '../../ui/path-chooser.tsx';
import { type FormValues, usualPort } from './form-values.ts';
import { KeyFileField } from './key-file-field.tsx';

interface FieldsProps {
  form: UseFormReturnType<FormValues>;
  /** A secret is stored, and may stay. */
  keepsSecret: boolean;
}

type Labelled = FieldsProps & { label: string };

function Setting({ form, label, name, flex }: Labelled & { name: keyof FormValues; flex?: number }) {
  return (
    <TextInput
      label={label}
      flex={flex}
      autoComplete="off"
      spellCheck={false}
      {...form.getInputProps(name)}
    />
  );
}

function TypedSecret({ form, keepsSecret, label }: Labelled) {
  return (
    <PasswordInput
      label={label}
      autoComplete="off"
      placeholder={keepsSecret ? 'Leave blank to keep it' : undefined}
      {...form.getInputProps('secret')}
    />
  );
}

function SecretFile({ form, keepsSecret, label, description }: Labelled & { description: string }) {
  return (
    <KeyFileField
      label={label}
      description={description}
      standing={keepsSecret ? 'Muster has it already' : 'No file chosen'}
      error={form.errors.secret}
      onLoad={(text) => form.setFieldValue('secret', text)}
    />
  );
}

function Endpoint({ form }: FieldsProps) {
  return (
    <Advanced open={form.values.endpoint !== ''}>
      <TextInput
        label="Address"
        description="Leave this blank unless you were given another address for the service."
        spellCheck={false}
        {...form.getInputProps('endpoint')}
      />
    </Advanced>
  );
}

function Server(props: FieldsProps) {
  return (
    <Group gap="md" align="flex-start">
      <Setting {...props} label="Server" name="host" flex={1} />
      <NumberInput
        label="Port"
        w={110}
        hideControls
        allowDecimal={false}
        allowNegative={false}
        placeholder={String(usualPort(props.form.values))}
        {...props.form.getInputProps('port')}
      />
    </Group>
  );
}

function FolderFields({ form }: FieldsProps) {
  return (
    <>
      <PathChooser
        kind="folder"
        label="Folder"
        description="On this computer or a network drive."
        value={form.values.path}
        error={form.errors.path}
        onChange={(path) => form.setFieldValue('path', path)}
      />
      <Checkbox
        label="Let everyone who can open this folder read the result files"
        description="They hold carers’ details. Windows goes by the folder’s own permissions either way."
        {...form.getInputProps('isShared', { type: 'checkbox' })}
      />
    </>
  );
}

function S3Fields(props: FieldsProps) {
  return (
    <>
      <SimpleGrid cols={2} verticalSpacing="sm">
        <Setting {...props} label="Bucket" name="bucket" />
        <Setting {...props} label="Region" name="region" />
        <Setting {...props} label="Access key ID" name="accessKeyId" />
        <TypedSecret {...props} label="Secret access key" />
      </SimpleGrid>
      <Endpoint {...props} />
    </>
  );
}

function GcsFields(props: FieldsProps) {
  return (
    <>
      <Setting {...props} label="Bucket" name="bucket" />
      <SecretFile
        {...props}
        label="Service account key"
        description="The JSON file that Google Cloud gave you."
      />
      <Endpoint {...props} />
    </>
  );
}

function AzureFields(props: FieldsProps) {
  return (
    <>
      <SimpleGrid cols={2}>
        <Setting {...props} label="Storage account" name="account" />
        <Setting {...props} label="Container" name="container" />
      </SimpleGrid>
      <TypedSecret {...props} label="Account key" />
      <Endpoint {...props} />
    </>
  );
}

function SftpFields(props: FieldsProps) {
  const { form } = props;
  const usesKey = form.values.signIn === 'privateKey';
  const signInWith = (signIn: string) =>
    form.setValues({ signIn: signIn as FormValues['signIn'], secret: '', passphrase: '' });
  return (
    <>
      <Server {...props} />
      <Radio.Group label="Sign in with" value={form.values.signIn} onChange={signInWith}>
        <Group mt={4}>
          <Radio value="password" label="A password" />
          <Radio value="privateKey" label="A private key" />
        </Group>
      </Radio.Group>
      <SimpleGrid cols={2}>
        <Setting {...props} label="Username" name="username" />
        {!usesKey && <TypedSecret {...props} label="Password" />}
      </SimpleGrid>
      {usesKey && (
        <SimpleGrid cols={2}>
          <SecretFile {...props} label="Private key" description="The one whose name does not end in .pub." />
          {form.values.secret !== '' && (
            <PasswordInput
              label="Passphrase"
              description="Only if the key has one."
              autoComplete="off"
              {...form.getInputProps('passphrase')}
            />
          )}
        </SimpleGrid>
      )}
    </>
  );
}

function FtpsFields(props: FieldsProps) {
  const { form } = props;
  const { certificate, implicitTls } = form.values;
  return (
    <>
      <Server {...props} />
      <SimpleGrid cols={2}>
        <Setting {...props} label="Username" name="username" />
        <TypedSecret {...props} label="Password" />
      </SimpleGrid>
      <Advanced open={implicitTls || certificate !== ''}>
        <Checkbox
          label="Implicit TLS, usually on port 990"
          mb="sm"
          {...form.getInputProps('implicitTls', { type: 'checkbox' })}
        />
        <KeyFileField
          label="Certificate to trust"
          description="Only for a server whose certificate this computer does not trust already."
          standing={certificate ? 'Muster has one already' : 'No file chosen'}
          onLoad={(text) => form.setFieldValue('certificate', text.trim())}
          onClear={certificate ? () => form.setFieldValue('certificate', '') : undefined}
        />
      </Advanced>
    </>
  );
}

export const PLACE_FIELDS: Record<DestinationKind, (props: FieldsProps) => ReactNode> = {
  folder: FolderFields,
  s3: S3Fields,
  gcs: GcsFields,
  azure: AzureFields,
  sftp: SftpFields,
  ftps: FtpsFields,
};
