import type { TodoItem, TodoKind } from '../../contract/todo.ts';
import { holdKey } from '../../plan/decisions.ts';

/** `facts` identify the problem. When they change, an item that was dismissed is shown again. */
export function todoItem(
  kind: TodoKind,
  facts: unknown[],
  item: Omit<TodoItem, 'key' | 'kind' | 'isDismissed'> & { isDismissed?: boolean },
): TodoItem {
  return { key: holdKey(kind, facts), kind, isDismissed: false, ...item };
}
