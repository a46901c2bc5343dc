// Free moves: controls that carry out what the rulebook does not enforce.

export const createFreeControls = () => ({ controls: () => null, isOn: () => false, offer: () => undefined });
