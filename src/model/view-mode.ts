/** How a phase is drawn: as a sea of nodes, as that sea grouped in basic blocks, or as a listing of each block. */
export const VIEW_MODES = ['sea', 'blocks', 'cfg'] as const;

export type ViewMode = (typeof VIEW_MODES)[number];
