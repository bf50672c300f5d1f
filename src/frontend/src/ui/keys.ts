/** Safari ends a composition before the Enter that confirmed it, and marks that key only by code 229. */
export const isComposing = (event: KeyboardEvent): boolean => event.isComposing || event.keyCode === 229;
