// The legalisers of resources that only a translation needs.
export {};
