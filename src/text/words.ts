export const words = (text: string): string[] => text.split(/\s+/);

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;
