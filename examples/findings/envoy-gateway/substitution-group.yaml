apiVersion: gateway.envoyproxy.io/v1alpha1
kind: HTTPRouteFilter
metadata: { name: strip-api, namespace: shop }
spec:
  urlRewrite:
    path:
      type: ReplaceRegexMatch
      replaceRegexMatch: { pattern: "^/api/(.*)", substitution: "/$1" }
