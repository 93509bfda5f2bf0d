export const LENGTH = 5;
