export const ROUTER_ANNOTATIONS = 'haproxy.router.openshift.io/';
