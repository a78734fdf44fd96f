import { graphql } from '@/client/generated';

graphql(`
  fragment TraceRequestFields on TraceRequest { url method headers gateway }
`);

graphql(`
  fragment BackendPodsFields on RouteBackendPods { ready total names scalesToZero }
`);

graphql(`
  fragment TraceStepFields on TraceStep {
    entry { label gateway type }
    listener { ...OriginFields }
    scheme port virtualHost host path percent through rivalCount
    rule { number name match effects origin { ...OriginFields } }
    rivals { number name match fits reason origin { ...OriginFields } }
  }
`);

graphql(`
  fragment TraceFields on Trace {
    outcome expected summary reason status location assumptions
    unless { ...GapFields }
    delivery { status partial reasons { status message httpStatus object { ...RefFields } } }
    request { ...TraceRequestFields }
    backends { namespace service port subset percent object { ...RefFields } pods { ...BackendPodsFields } }
    endings { percent summary reason forwarded { host } }
    forwarded { host path headers }
    steps { ...TraceStepFields }
    alternatives { label gateway }
  }
`);

export const TraceQuery = graphql(`
  query Trace($view: ViewInput!, $request: TraceRequestInput!) {
    state(view: $view) { trace(request: $request) { ...TraceFields } sourceGaps { ...GapFields } }
  }
`);
