import { Select, type SelectProps } from '@mantine/core';

interface ChoiceProps<Value extends string> extends Omit<SelectProps, 'value' | 'onChange' | 'data'> {
  labels: Record<Value, string>;
  value: Value;
  onChange(value: Value): void;
}

/** A list to choose one of `labels` from, by its key. */
export function Choice<Value extends string>({ labels, value, onChange, ...rest }: ChoiceProps<Value>) {
  const values = Object.keys(labels) as Value[];
  return (
    <Select
      size="xs"
      {...rest}
      data={values.map((each) => ({ value: String(each), label: labels[each] }))}
      value={String(value)}
      onChange={(picked) => onChange(values.find((each) => each === picked) ?? value)}
    />
  );
}
