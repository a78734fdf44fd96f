/** Where a new object probably belongs: the default namespace if it exists, and else the first that is for applications. */
export function likelyNamespace(namespaces: readonly string[], defaultNamespace: string): string {
  const forApplications = namespaces.filter((name) => !/^(kube|knative)-|-system$/.test(name));
  return namespaces.includes(defaultNamespace) ? defaultNamespace : (forApplications[0] ?? defaultNamespace);
}
