import type { GridApi, IDatasource } from 'ag-grid-community';
import type { Page } from '../../../core/contract/call.ts';
import type { ReviewRow, RowFilter } from '../../../core/contract/review.ts';
import { ask } from '../../shell/engine/calls.ts';
import { announceFailure } from '../../ui/failure.tsx';

function isEditing(grid: GridApi<ReviewRow>): boolean {
  return !grid.isDestroyed() && grid.getEditingCells().length > 0;
}

function editingStopped(grid: GridApi<ReviewRow>): Promise<void> {
  return new Promise((resolve) => {
    grid.addEventListener('cellEditingStopped', function stopped() {
      grid.removeEventListener('cellEditingStopped', stopped);
      resolve();
    });
  });
}

/** Feeds the grid pages of an import. `onPage` follows each one, until the grid takes another source. */
export function rowSource(
  id: string,
  filter: RowFilter,
  onPage: (page: Page<ReviewRow>, grid: GridApi<ReviewRow>) => void,
): IDatasource {
  let current = true;
  return {
    async getRows({ api, startRow, endRow, successCallback, failCallback }) {
      const read = () => ask('imports.rows', { id, filter, offset: startRow, limit: endRow - startRow });
      try {
        let page = await read();
        // A new page would close an open editor, and lose what is being typed.
        while (isEditing(api)) {
          await editingStopped(api);
          page = await read();
        }
        if (api.isDestroyed()) return;
        successCallback(page.rows, page.total);
        if (current) onPage(page, api);
      } catch (error) {
        failCallback();
        if (current) announceFailure(error);
      }
    },
    destroy() {
      current = false;
    },
  };
}
