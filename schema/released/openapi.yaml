openapi: 3.1.0
info:
  title: Signalbox
  version: 0.2.0
  license:
    name: Apache-2.0
    identifier: Apache-2.0
paths:
  /api/v1/check:
    post:
      operationId: check
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/CheckRequestBody"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/CheckResponseBody"
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /api/v1/plan:
    post:
      operationId: plan
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/PlanRequestBody"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PlanResponseBody"
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /api/v1/plan/download:
    post:
      operationId: planDownload
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/PlanDownloadRequestBody"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/PlanDownloadResponseBody"
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /api/v1/compare:
    post:
      operationId: compare
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/CompareRequestBody"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/CompareResponseBody"
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /api/v1/apply:
    post:
      operationId: apply
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/ApplyRequestBody"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ApplyResponseBody"
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /api/v1/reach:
    post:
      operationId: reach
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/ReachRequestBody"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ReachResponseBody"
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /api/v1/reach/neighbours:
    post:
      operationId: reachNeighbours
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/ReachNeighboursRequestBody"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ReachNeighboursResponseBody"
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /api/v1/reach/matrix:
    post:
      operationId: reachMatrix
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/ReachMatrixRequestBody"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ReachMatrixResponseBody"
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /api/v1/history:
    post:
      operationId: history
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/HistoryRequestBody"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/HistoryResponseBody"
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /api/v1/history/change:
    post:
      operationId: historyChange
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/HistoryChangeRequestBody"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/HistoryChangeResponseBody"
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /api/v1/history/dismiss:
    post:
      operationId: historyDismiss
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/HistoryDismissRequestBody"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/HistoryDismissResponseBody"
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /api/v1/journey:
    post:
      operationId: journey
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/JourneyRequestBody"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/JourneyResponseBody"
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /api/v1/trace:
    post:
      operationId: trace
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/TraceRequestBody"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/TraceResponseBody"
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /api/v1/trace/remedy:
    post:
      operationId: traceRemedy
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/TraceRemedyRequestBody"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/TraceRemedyResponseBody"
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /api/v1/routes/hosts:
    post:
      operationId: routesHosts
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/RoutesHostsRequestBody"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/RoutesHostsResponseBody"
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /api/v1/routes/preview:
    post:
      operationId: routesPreview
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/RoutesPreviewRequestBody"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/RoutesPreviewResponseBody"
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /api/v1/routes/convert:
    post:
      operationId: routesConvert
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/RoutesConvertRequestBody"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/RoutesConvertResponseBody"
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /api/v1/migrate:
    post:
      operationId: migrate
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/MigrateRequestBody"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/MigrateResponseBody"
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /api/v1/bgp/nodes:
    post:
      operationId: bgpNodes
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/BgpNodesRequestBody"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/BgpNodesResponseBody"
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /api/v1/bgp/groups:
    post:
      operationId: bgpGroups
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/BgpGroupsRequestBody"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/BgpGroupsResponseBody"
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /api/v1/bgp/config:
    post:
      operationId: bgpConfig
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/BgpConfigRequestBody"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/BgpConfigResponseBody"
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /api/v1/bgp/conflicts:
    post:
      operationId: bgpConflicts
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/BgpConflictsRequestBody"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/BgpConflictsResponseBody"
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /api/v1/bgp/explain:
    post:
      operationId: bgpExplain
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/BgpExplainRequestBody"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/BgpExplainResponseBody"
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /api/v1/bgp/diff:
    post:
      operationId: bgpDiff
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/BgpDiffRequestBody"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/BgpDiffResponseBody"
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /api/v1/bgp/status:
    post:
      operationId: bgpStatus
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/BgpStatusRequestBody"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/BgpStatusResponseBody"
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /api/v1/bgp/form:
    post:
      operationId: bgpForm
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/BgpFormRequestBody"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/BgpFormResponseBody"
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /api/v1/metallb/services:
    post:
      operationId: metallbServices
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/MetallbServicesRequestBody"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/MetallbServicesResponseBody"
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /api/v1/metallb/pools:
    post:
      operationId: metallbPools
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/MetallbPoolsRequestBody"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/MetallbPoolsResponseBody"
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /api/v1/workloads:
    post:
      operationId: workloads
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/WorkloadsRequestBody"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/WorkloadsResponseBody"
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /api/v1/workloads/select:
    post:
      operationId: workloadsSelect
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/WorkloadsSelectRequestBody"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/WorkloadsSelectResponseBody"
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /api/v1/workloads/graph:
    post:
      operationId: workloadsGraph
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/WorkloadsGraphRequestBody"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/WorkloadsGraphResponseBody"
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /api/v1/workloads/offers:
    post:
      operationId: workloadsOffers
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/WorkloadsOffersRequestBody"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/WorkloadsOffersResponseBody"
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /api/v1/workloads/preview:
    post:
      operationId: workloadsPreview
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/WorkloadsPreviewRequestBody"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/WorkloadsPreviewResponseBody"
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /api/v1/dns/pod:
    post:
      operationId: dnsPod
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/DnsPodRequestBody"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/DnsPodResponseBody"
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /api/v1/dns/lookup:
    post:
      operationId: dnsLookup
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/DnsLookupRequestBody"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/DnsLookupResponseBody"
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /api/v1/dns/audit:
    post:
      operationId: dnsAudit
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/DnsAuditRequestBody"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/DnsAuditResponseBody"
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /api/v1/events/kinds:
    post:
      operationId: eventsKinds
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/EventsKindsRequestBody"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/EventsKindsResponseBody"
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /api/v1/events/sources:
    post:
      operationId: eventsSources
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/EventsSourcesRequestBody"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/EventsSourcesResponseBody"
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /api/v1/events/source:
    post:
      operationId: eventsSource
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/EventsSourceRequestBody"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/EventsSourceResponseBody"
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /api/v1/events/flow:
    post:
      operationId: eventsFlow
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/EventsFlowRequestBody"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/EventsFlowResponseBody"
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /api/v1/events/trace:
    post:
      operationId: eventsTrace
      requestBody:
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/EventsTraceRequestBody"
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/EventsTraceResponseBody"
        default:
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /healthz:
    get:
      operationId: healthz
      responses:
        "200": {}
        "503": {}
  /readyz:
    get:
      operationId: readyz
      responses:
        "200": {}
        "503": {}
components:
  schemas:
    Settings:
      type: object
      properties:
        knativeNamespace:
          type:
            - string
            - "null"
        netIstioVersion:
          type:
            - string
            - "null"
        alwaysBlock:
          anyOf:
            - type: array
              items:
                type: string
            - type: "null"
        clusterDNS:
          anyOf:
            - type: array
              items:
                type: string
            - type: "null"
        clusterDomain:
          type:
            - string
            - "null"
        resolvConf:
          type:
            - string
            - "null"
        dnsLimits:
          anyOf:
            - type: string
              enum:
                - EXPANDED
                - LEGACY
            - type: "null"
        ignore:
          anyOf:
            - type: array
              items:
                type: string
            - type: "null"
      additionalProperties: false
    ObjectRef:
      type: object
      properties:
        apiVersion:
          type: string
        kind:
          type: string
        namespace:
          type: string
        name:
          type: string
      required:
        - apiVersion
        - kind
        - name
    KubeObject:
      type: object
      propertyNames:
        type: string
      additionalProperties: {}
    Location:
      type: object
      properties:
        file:
          type: string
        line:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
        column:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
      required:
        - file
        - line
        - column
    InputProblem:
      type: object
      properties:
        message:
          type: string
        location:
          $ref: "#/components/schemas/Location"
      required:
        - message
    Origin:
      type: object
      properties:
        object:
          $ref: "#/components/schemas/ObjectRef"
        path:
          type: string
        location:
          $ref: "#/components/schemas/Location"
      required:
        - object
        - path
    Fix:
      type: object
      properties:
        title:
          type: string
        description:
          type: string
        objects:
          type: array
          items:
            $ref: "#/components/schemas/KubeObject"
        deletions:
          type: array
          items:
            $ref: "#/components/schemas/ObjectRef"
      required:
        - title
        - description
        - objects
        - deletions
    Finding:
      type: object
      properties:
        code:
          type: string
        severity:
          type: string
          enum:
            - ERROR
            - WARNING
            - INFO
        message:
          type: string
        object:
          $ref: "#/components/schemas/ObjectRef"
        path:
          type: string
        location:
          $ref: "#/components/schemas/Location"
        subject:
          type: string
        related:
          type: array
          items:
            $ref: "#/components/schemas/Origin"
        fixes:
          type: array
          items:
            $ref: "#/components/schemas/Fix"
      required:
        - code
        - severity
        - message
        - object
        - path
        - subject
        - related
        - fixes
    Gap:
      type: object
      properties:
        cause:
          type: string
          enum:
            - NOT_MODELLED
            - NOT_RENDERED
            - NOT_READ
            - NOT_FINISHED
        reason:
          type: string
        remedy:
          type: string
        object:
          $ref: "#/components/schemas/ObjectRef"
        path:
          type: string
        file:
          type: string
        host:
          type: string
      required:
        - cause
        - reason
    BgpFault:
      type: object
      properties:
        code:
          type: string
        severity:
          type: string
          enum:
            - ERROR
            - WARNING
            - INFO
        message:
          type: string
        object:
          $ref: "#/components/schemas/ObjectRef"
        path:
          type: string
        location:
          $ref: "#/components/schemas/Location"
        subject:
          type: string
        related:
          type: array
          items:
            $ref: "#/components/schemas/Origin"
        fixes:
          type: array
          items:
            $ref: "#/components/schemas/Fix"
        setting:
          type: string
        sides:
          type: array
          items:
            type: object
            properties:
              object:
                $ref: "#/components/schemas/ObjectRef"
              path:
                type: string
              location:
                $ref: "#/components/schemas/Location"
              value:
                type: string
              isDefault:
                type: boolean
              generator:
                type: object
                properties:
                  name:
                    type: string
                  advice:
                    type: string
                required:
                  - name
                  - advice
            required:
              - object
              - path
              - value
              - isDefault
      required:
        - code
        - severity
        - message
        - object
        - path
        - subject
        - related
        - fixes
        - sides
    BgpPeer:
      type: object
      properties:
        peer:
          type: string
        vrf:
          type: string
        isConfigured:
          type: boolean
        asn:
          type: string
        bfdProfile:
          type: string
        advertised:
          type: array
          items:
            type: string
        accepted:
          type: array
          items:
            type: string
        sessions:
          type: array
          items:
            type: object
            properties:
              node:
                type: string
              bgpStatus:
                type: string
              bfdStatus:
                type: string
            required:
              - node
      required:
        - peer
        - vrf
        - isConfigured
        - advertised
        - accepted
        - sessions
    BgpVerdict:
      type: object
      properties:
        answer:
          type: string
          enum:
            - YES
            - NO
            - UNKNOWN
        rule:
          type: string
        explanation:
          type: string
        origins:
          type: array
          items:
            $ref: "#/components/schemas/Origin"
      required:
        - answer
        - rule
        - explanation
        - origins
    BgpExchange:
      type: object
      properties:
        kind:
          type: string
          enum:
            - SESSION
            - ADVERTISED
            - ACCEPTED
            - BLOCKED
        peer:
          type: string
        vrf:
          type: string
        prefix:
          type: string
      required:
        - kind
        - peer
        - vrf
        - prefix
    DnsKubelet:
      type: object
      properties:
        clusterDNS:
          type: array
          items:
            type: string
        clusterDomain:
          type: string
        resolvConf:
          type: string
        limits:
          type: string
          enum:
            - EXPANDED
            - LEGACY
        grounds:
          type: array
          items:
            type: object
            properties:
              setting:
                type: string
              certainty:
                type: string
                enum:
                  - GIVEN
                  - DISCOVERED
                  - GUESSED
                  - ASSUMED
              explanation:
                type: string
            required:
              - setting
              - certainty
              - explanation
      required:
        - clusterDNS
        - clusterDomain
        - resolvConf
        - limits
        - grounds
    DnsEntry:
      type: object
      properties:
        text:
          type: string
        source:
          type: string
          enum:
            - CLUSTER
            - NODE
            - POD
        cut:
          type: string
          enum:
            - TOO_MANY
            - DOMAIN_TOO_LONG
            - LIST_TOO_LONG
      required:
        - text
        - source
    DnsUsage:
      type: object
      properties:
        limits:
          type: string
          enum:
            - EXPANDED
            - LEGACY
        searches:
          type: object
          properties:
            used:
              type: integer
              minimum: -9007199254740991
              maximum: 9007199254740991
            limit:
              type: integer
              minimum: -9007199254740991
              maximum: 9007199254740991
          required:
            - used
            - limit
        characters:
          type: object
          properties:
            used:
              type: integer
              minimum: -9007199254740991
              maximum: 9007199254740991
            limit:
              type: integer
              minimum: -9007199254740991
              maximum: 9007199254740991
          required:
            - used
            - limit
        lost:
          type: array
          items:
            type: string
      required:
        - limits
        - searches
        - characters
        - lost
    EventDestination:
      type: object
      properties:
        state:
          type: string
          enum:
            - RESOLVED
            - INVALID
            - NOT_FOUND
            - NOT_ADDRESSABLE
            - WRONG_PATH
            - WRONG_PORT
            - UNKNOWN
        ref:
          $ref: "#/components/schemas/ObjectRef"
        uri:
          type: string
        reach:
          type: string
          enum:
            - SAME_NAMESPACE
            - OTHER_NAMESPACE
            - OUTSIDE_CLUSTER
            - UNKNOWN
        problem:
          type: string
      required:
        - state
        - reach
    EventSource:
      type: object
      properties:
        object:
          $ref: "#/components/schemas/ObjectRef"
        status:
          type: object
          properties:
            readiness:
              type: string
              enum:
                - READY
                - NOT_READY
                - UNKNOWN
                - NO_STATUS
            conditions:
              type: array
              items:
                type: object
                properties:
                  type:
                    type: string
                  status:
                    type: string
                    enum:
                      - "True"
                      - "False"
                      - Unknown
                  reason:
                    type: string
                  message:
                    type: string
                  meaning:
                    type: string
                required:
                  - type
                  - status
            failing:
              type: object
              properties:
                type:
                  type: string
                status:
                  type: string
                  enum:
                    - "True"
                    - "False"
                    - Unknown
                reason:
                  type: string
                message:
                  type: string
                meaning:
                  type: string
              required:
                - type
                - status
            explanation:
              type: string
            isBehind:
              type: boolean
          required:
            - readiness
            - conditions
            - isBehind
        sink:
          $ref: "#/components/schemas/EventDestination"
        reportedSinkUri:
          type: string
        adapter:
          type: object
          properties:
            type:
              type: string
              enum:
                - OWN
                - SHARED
                - SUBJECT
                - NOT_FOUND
                - UNKNOWN
            workloads:
              type: array
              items:
                $ref: "#/components/schemas/ObjectRef"
            pods:
              type: array
              items:
                $ref: "#/components/schemas/ObjectRef"
            explanation:
              type: string
          required:
            - type
            - workloads
            - pods
            - explanation
        rights:
          type: object
          properties:
            assessment:
              type: string
              enum:
                - FINE
                - CONCERN
                - UNKNOWN
            summary:
              type: string
            accounts:
              type: array
              items:
                type: object
                properties:
                  namespace:
                    type: string
                  name:
                    type: string
                  isMissing:
                    type: boolean
                  grants:
                    type: array
                    items:
                      type: object
                      properties:
                        binding:
                          $ref: "#/components/schemas/ObjectRef"
                        namespace:
                          type: string
                        roleKind:
                          type: string
                        roleName:
                          type: string
                        rules:
                          type: array
                          items:
                            type: object
                            properties:
                              verbs:
                                type: array
                                items:
                                  type: string
                              apiGroups:
                                type: array
                                items:
                                  type: string
                              resources:
                                type: array
                                items:
                                  type: string
                              resourceNames:
                                type: array
                                items:
                                  type: string
                              nonResourceURLs:
                                type: array
                                items:
                                  type: string
                            required:
                              - verbs
                              - apiGroups
                              - resources
                              - resourceNames
                              - nonResourceURLs
                        group:
                          type: string
                        excesses:
                          type: array
                          items:
                            type: string
                      required:
                        - binding
                        - roleKind
                        - roleName
                        - excesses
                  needs:
                    type: array
                    items:
                      type: object
                      properties:
                        apiGroup:
                          type: string
                        resource:
                          type: string
                        namespace:
                          type: string
                        granted:
                          type: string
                          enum:
                            - YES
                            - NO
                            - UNKNOWN
                        missingVerbs:
                          type: array
                          items:
                            type: string
                      required:
                        - apiGroup
                        - resource
                        - granted
                        - missingVerbs
                  gaps:
                    type: array
                    items:
                      type: string
                    deprecated: true
                  analysisGaps:
                    type: array
                    items:
                      $ref: "#/components/schemas/Gap"
                  leastRole:
                    $ref: "#/components/schemas/Fix"
                required:
                  - namespace
                  - name
                  - isMissing
                  - grants
                  - needs
                  - gaps
                  - analysisGaps
          required:
            - assessment
            - summary
            - accounts
        confinement:
          type: object
          properties:
            assessment:
              type: string
              enum:
                - FINE
                - CONCERN
                - UNKNOWN
            summary:
              type: string
            level:
              type: string
              enum:
                - PRIVILEGED
                - BASELINE
                - RESTRICTED
            violations:
              type: array
              items:
                type: object
                properties:
                  standard:
                    type: string
                    enum:
                      - PRIVILEGED
                      - BASELINE
                      - RESTRICTED
                  text:
                    type: string
                  origin:
                    $ref: "#/components/schemas/Origin"
                required:
                  - standard
                  - text
                  - origin
          required:
            - assessment
            - summary
            - violations
        exposure:
          type: object
          properties:
            assessment:
              type: string
              enum:
                - FINE
                - CONCERN
                - UNKNOWN
            summary:
              type: string
            destinations:
              type: array
              items:
                $ref: "#/components/schemas/EventDestination"
          required:
            - assessment
            - summary
            - destinations
        emissions:
          type: array
          items:
            type: object
            properties:
              label:
                type: string
              attributes:
                type: object
                propertyNames:
                  type: string
                additionalProperties:
                  type:
                    - string
                    - number
                    - boolean
            required:
              - label
              - attributes
        schedule:
          type: object
          properties:
            timezone:
              type: string
            nextRuns:
              type: array
              items:
                type: string
          required:
            - timezone
            - nextRuns
        findings:
          type: array
          items:
            $ref: "#/components/schemas/Finding"
      required:
        - object
        - status
        - sink
        - adapter
        - rights
        - confinement
        - exposure
        - emissions
        - findings
    Blackout:
      type: object
      properties:
        cause:
          type: string
          enum:
            - ADDRESS_WITHDRAWN
            - GATEWAY_UNREACHABLE
            - SERVICE_EMPTY
        reason:
          type: string
        hosts:
          type: array
          items:
            type: string
        partlyHosts:
          type: array
          items:
            type: string
        certain:
          type: boolean
      required:
        - cause
        - reason
        - hosts
        - partlyHosts
        - certain
    NetworkEndpoint:
      type: object
      properties:
        namespace:
          type:
            - string
            - "null"
        name:
          type:
            - string
            - "null"
        kind:
          type:
            - string
            - "null"
        ip:
          type:
            - string
            - "null"
      additionalProperties: false
    TraceRequest:
      type: object
      properties:
        url:
          type: string
        method:
          type:
            - string
            - "null"
        headers:
          anyOf:
            - type: object
              propertyNames:
                type: string
              additionalProperties:
                type: string
            - type: "null"
        gateway:
          type:
            - string
            - "null"
        from:
          anyOf:
            - $ref: "#/components/schemas/NetworkEndpoint"
            - type: "null"
        jwt:
          anyOf:
            - type: object
              propertyNames:
                type: string
              additionalProperties: {}
            - type: "null"
      required:
        - url
      additionalProperties: false
    RouteEntryPoint:
      type: object
      properties:
        type:
          type: string
          enum:
            - ISTIO_GATEWAY
            - GATEWAY
            - INGRESS_CLASS
            - KNATIVE_CLASS
            - MESH
        gateway:
          type: string
        label:
          type: string
        internal:
          type: boolean
      required:
        - type
        - gateway
        - label
        - internal
    RouteBackendPods:
      type: object
      properties:
        ready:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
        total:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
        names:
          type: array
          items:
            type: string
        scalesToZero:
          type: boolean
      required:
        - ready
        - total
        - names
        - scalesToZero
    RouteCondition:
      type: object
      properties:
        part:
          type: string
          enum:
            - path
            - method
            - authority
            - scheme
            - header
            - query
            - unknown
        name:
          type: string
        test:
          type: object
          properties:
            type:
              type: string
              enum:
                - exact
                - prefix
                - segments
                - regex
                - present
            value:
              type: string
            written:
              type: string
            ignoreCase:
              type: boolean
          required:
            - type
        negated:
          type: boolean
      required:
        - part
        - name
        - test
    Delivery:
      type: object
      properties:
        status:
          type: string
          enum:
            - BLOCKED
            - UNKNOWN
            - CONDITIONAL
            - REACHES
        partial:
          type: boolean
        reasons:
          type: array
          items:
            type: object
            properties:
              status:
                type: string
                enum:
                  - BLOCKED
                  - UNKNOWN
                  - CONDITIONAL
                  - REACHES
              cause:
                type: string
                enum:
                  - PROXY
                  - GATEWAY_PORT
                  - LISTENER
                  - CERTIFICATE
                  - NOT_ACCEPTED
                  - GUARD
                  - AUTHORIZATION
                  - NETWORK_POLICY
                  - SERVICE
                  - PORT
                  - PODS
                  - TLS_MODE
              message:
                type: string
              origin:
                $ref: "#/components/schemas/Origin"
              object:
                $ref: "#/components/schemas/ObjectRef"
              connection:
                type: object
                properties:
                  from:
                    $ref: "#/components/schemas/NetworkEndpoint"
                  to:
                    $ref: "#/components/schemas/NetworkEndpoint"
                  port:
                    type: integer
                    minimum: -9007199254740991
                    maximum: 9007199254740991
                required:
                  - from
                  - to
                  - port
              httpStatus:
                type: integer
                minimum: -9007199254740991
                maximum: 9007199254740991
            required:
              - status
              - cause
              - message
              - object
      required:
        - status
        - partial
        - reasons
    TraceStep:
      type: object
      properties:
        entry:
          $ref: "#/components/schemas/RouteEntryPoint"
        listener:
          $ref: "#/components/schemas/Origin"
        scheme:
          type: string
        port:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
        virtualHost:
          type: string
        host:
          type: string
        path:
          type: string
        percent:
          type: number
        through:
          type: string
        rule:
          type: object
          properties:
            number:
              type: integer
              minimum: -9007199254740991
              maximum: 9007199254740991
            name:
              type: string
            origin:
              $ref: "#/components/schemas/Origin"
            match:
              type: string
            conditions:
              type: array
              items:
                $ref: "#/components/schemas/RouteCondition"
            effects:
              type: array
              items:
                type: string
          required:
            - number
            - origin
            - match
            - conditions
            - effects
        influences:
          type: array
          items:
            type: object
            properties:
              origin:
                $ref: "#/components/schemas/Origin"
              reason:
                type: string
            required:
              - origin
              - reason
        rivals:
          type: array
          items:
            type: object
            properties:
              number:
                type: integer
                minimum: -9007199254740991
                maximum: 9007199254740991
              name:
                type: string
              origin:
                $ref: "#/components/schemas/Origin"
              match:
                type: string
              fits:
                type: boolean
              reason:
                type: string
            required:
              - origin
              - fits
              - reason
        rivalCount:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
      required:
        - entry
        - scheme
        - port
        - virtualHost
        - host
        - path
        - percent
        - influences
        - rivals
        - rivalCount
    Trace:
      type: object
      properties:
        request:
          $ref: "#/components/schemas/TraceRequest"
        outcome:
          type: string
          enum:
            - FORWARD
            - REDIRECT
            - RESPOND
            - NO_ROUTE
            - UNKNOWN
        expected:
          type: string
          enum:
            - FORWARD
            - REDIRECT
            - RESPOND
            - NO_ROUTE
            - UNKNOWN
        summary:
          type: string
        reason:
          type: string
        forwarded:
          type: object
          properties:
            host:
              type: string
            path:
              type: string
            headers:
              type: object
              propertyNames:
                type: string
              additionalProperties:
                type: string
          required:
            - host
            - path
            - headers
        status:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
        location:
          type: string
        unless:
          type: array
          items:
            $ref: "#/components/schemas/Gap"
        delivery:
          $ref: "#/components/schemas/Delivery"
        headline:
          type: string
        callers:
          type: array
          items:
            type: object
            properties:
              example:
                $ref: "#/components/schemas/NetworkEndpoint"
              count:
                type: integer
                minimum: -9007199254740991
                maximum: 9007199254740991
              names:
                type: array
                items:
                  type: string
              summary:
                type: string
              delivery:
                type: string
                enum:
                  - BLOCKED
                  - UNKNOWN
                  - CONDITIONAL
                  - REACHES
            required:
              - example
              - count
              - names
              - summary
        backends:
          type: array
          items:
            type: object
            properties:
              namespace:
                type: string
              service:
                type: string
              port:
                type: integer
                minimum: -9007199254740991
                maximum: 9007199254740991
              subset:
                type: string
              percent:
                type: number
              object:
                $ref: "#/components/schemas/ObjectRef"
              pods:
                $ref: "#/components/schemas/RouteBackendPods"
            required:
              - namespace
              - service
              - percent
        endings:
          type: array
          items:
            type: object
            properties:
              outcome:
                type: string
                enum:
                  - FORWARD
                  - REDIRECT
                  - RESPOND
                  - NO_ROUTE
                  - UNKNOWN
              expected:
                type: string
                enum:
                  - FORWARD
                  - REDIRECT
                  - RESPOND
                  - NO_ROUTE
                  - UNKNOWN
              summary:
                type: string
              reason:
                type: string
              forwarded:
                type: object
                properties:
                  host:
                    type: string
                  path:
                    type: string
                  headers:
                    type: object
                    propertyNames:
                      type: string
                    additionalProperties:
                      type: string
                required:
                  - host
                  - path
                  - headers
              status:
                type: integer
                minimum: -9007199254740991
                maximum: 9007199254740991
              location:
                type: string
              percent:
                type: number
              backend:
                type: object
                properties:
                  namespace:
                    type: string
                  service:
                    type: string
                  port:
                    type: integer
                    minimum: -9007199254740991
                    maximum: 9007199254740991
                  subset:
                    type: string
                required:
                  - namespace
                  - service
              traits:
                type: array
                items:
                  type: string
              backendTraits:
                type: array
                items:
                  type: string
            required:
              - outcome
              - summary
              - percent
              - traits
        steps:
          type: array
          items:
            $ref: "#/components/schemas/TraceStep"
        alternatives:
          type: array
          items:
            $ref: "#/components/schemas/RouteEntryPoint"
        assumptions:
          type: array
          items:
            type: string
      required:
        - request
        - outcome
        - summary
        - unless
        - headline
        - callers
        - backends
        - endings
        - steps
        - alternatives
        - assumptions
    ReachVerdict:
      type: string
      enum:
        - ALLOWED
        - DENIED
        - UNKNOWN
    ReachSide:
      type: object
      properties:
        verdict:
          $ref: "#/components/schemas/ReachVerdict"
        reason:
          type: string
        origin:
          $ref: "#/components/schemas/Origin"
        nearMisses:
          type: array
          items:
            type: object
            properties:
              message:
                type: string
              origin:
                $ref: "#/components/schemas/Origin"
            required:
              - message
              - origin
      required:
        - verdict
        - reason
        - nearMisses
    Reach:
      type: object
      properties:
        verdict:
          $ref: "#/components/schemas/ReachVerdict"
        summary:
          type: string
        pairs:
          type: array
          items:
            type: object
            properties:
              from:
                type: string
              to:
                type: string
              port:
                type: integer
                minimum: -9007199254740991
                maximum: 9007199254740991
              verdict:
                $ref: "#/components/schemas/ReachVerdict"
              egress:
                $ref: "#/components/schemas/ReachSide"
              ingress:
                $ref: "#/components/schemas/ReachSide"
            required:
              - from
              - to
              - port
              - verdict
              - egress
              - ingress
        assumptions:
          type: array
          items:
            type: string
        fix:
          $ref: "#/components/schemas/Fix"
        advice:
          type: string
      required:
        - verdict
        - summary
        - pairs
        - assumptions
    ConnectionChange:
      type: object
      properties:
        from:
          $ref: "#/components/schemas/NetworkEndpoint"
        to:
          $ref: "#/components/schemas/NetworkEndpoint"
        addresses:
          type: string
        ports:
          type: array
          items:
            type: object
            properties:
              protocol:
                type: string
                enum:
                  - TCP
                  - UDP
                  - SCTP
              port:
                type: integer
                minimum: -9007199254740991
                maximum: 9007199254740991
              endPort:
                type: integer
                minimum: -9007199254740991
                maximum: 9007199254740991
            required:
              - protocol
              - port
              - endPort
        before:
          $ref: "#/components/schemas/ReachVerdict"
        after:
          $ref: "#/components/schemas/ReachVerdict"
      required:
        - from
        - to
        - ports
        - before
        - after
    MovedRequest:
      type: object
      properties:
        request:
          $ref: "#/components/schemas/TraceRequest"
        before:
          $ref: "#/components/schemas/Trace"
        after:
          $ref: "#/components/schemas/Trace"
        kind:
          type: string
          enum:
            - STOPS
            - UNKNOWN
            - GUARD
            - ENTRY_POINT
            - BACKEND
            - SHARE
            - ANSWER
            - REWRITE
            - HEADERS
            - SETTINGS
            - STARTS
        host:
          type: string
        summary:
          type: string
        matching:
          type: string
        where:
          type: array
          items:
            type: string
        from:
          type: string
        to:
          type: string
        fromEndings:
          type: array
          items:
            type: object
            properties:
              outcome:
                type: string
                enum:
                  - FORWARD
                  - REDIRECT
                  - RESPOND
                  - NO_ROUTE
                  - UNKNOWN
              expected:
                type: string
                enum:
                  - FORWARD
                  - REDIRECT
                  - RESPOND
                  - NO_ROUTE
                  - UNKNOWN
              summary:
                type: string
              reason:
                type: string
              forwarded:
                type: object
                properties:
                  host:
                    type: string
                  path:
                    type: string
                  headers:
                    type: object
                    propertyNames:
                      type: string
                    additionalProperties:
                      type: string
                required:
                  - host
                  - path
                  - headers
              status:
                type: integer
                minimum: -9007199254740991
                maximum: 9007199254740991
              location:
                type: string
              percent:
                type: number
              backend:
                type: object
                properties:
                  namespace:
                    type: string
                  service:
                    type: string
                  port:
                    type: integer
                    minimum: -9007199254740991
                    maximum: 9007199254740991
                  subset:
                    type: string
                required:
                  - namespace
                  - service
              traits:
                type: array
                items:
                  type: string
              backendTraits:
                type: array
                items:
                  type: string
            required:
              - outcome
              - summary
              - percent
              - traits
        toEndings:
          type: array
          items:
            type: object
            properties:
              outcome:
                type: string
                enum:
                  - FORWARD
                  - REDIRECT
                  - RESPOND
                  - NO_ROUTE
                  - UNKNOWN
              expected:
                type: string
                enum:
                  - FORWARD
                  - REDIRECT
                  - RESPOND
                  - NO_ROUTE
                  - UNKNOWN
              summary:
                type: string
              reason:
                type: string
              forwarded:
                type: object
                properties:
                  host:
                    type: string
                  path:
                    type: string
                  headers:
                    type: object
                    propertyNames:
                      type: string
                    additionalProperties:
                      type: string
                required:
                  - host
                  - path
                  - headers
              status:
                type: integer
                minimum: -9007199254740991
                maximum: 9007199254740991
              location:
                type: string
              percent:
                type: number
              backend:
                type: object
                properties:
                  namespace:
                    type: string
                  service:
                    type: string
                  port:
                    type: integer
                    minimum: -9007199254740991
                    maximum: 9007199254740991
                  subset:
                    type: string
                required:
                  - namespace
                  - service
              traits:
                type: array
                items:
                  type: string
              backendTraits:
                type: array
                items:
                  type: string
            required:
              - outcome
              - summary
              - percent
              - traits
        places:
          type: array
          items:
            type: object
            properties:
              entry:
                $ref: "#/components/schemas/RouteEntryPoint"
              scheme:
                type: string
              port:
                type: integer
                minimum: -9007199254740991
                maximum: 9007199254740991
            required:
              - entry
              - scheme
              - port
        details:
          type: array
          items:
            type: string
        exposure:
          type: string
      required:
        - request
        - before
        - after
        - kind
        - host
        - summary
        - matching
        - where
        - from
        - to
        - fromEndings
        - toEndings
        - places
        - details
    MovedPod:
      type: object
      properties:
        name:
          type: string
        byRollout:
          type: boolean
      required:
        - name
        - byRollout
    PodMove:
      type: object
      properties:
        service:
          $ref: "#/components/schemas/ObjectRef"
        gained:
          type: array
          items:
            $ref: "#/components/schemas/MovedPod"
        lost:
          type: array
          items:
            $ref: "#/components/schemas/MovedPod"
        templatesGained:
          type: array
          items:
            $ref: "#/components/schemas/ObjectRef"
        templatesLost:
          type: array
          items:
            $ref: "#/components/schemas/ObjectRef"
        podsBefore:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
        podsAfter:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
        leftEmpty:
          type: boolean
        incomplete:
          type: boolean
          deprecated: true
        analysisGaps:
          type: array
          items:
            $ref: "#/components/schemas/Gap"
      required:
        - service
        - gained
        - lost
        - templatesGained
        - templatesLost
        - podsBefore
        - podsAfter
        - leftEmpty
        - incomplete
        - analysisGaps
    Concern:
      type: string
      enum:
        - OUTAGE
        - EXPOSURE
        - ERROR
        - UNDECIDED
        - WARNING
    VerdictReason:
      type: object
      properties:
        concern:
          $ref: "#/components/schemas/Concern"
        subject:
          type: string
        message:
          type: string
      required:
        - concern
        - message
    PlanVerdict:
      type: object
      properties:
        hasEffects:
          type: boolean
        concerns:
          type: array
          items:
            $ref: "#/components/schemas/Concern"
        summary:
          type: string
        reasons:
          type: array
          items:
            $ref: "#/components/schemas/VerdictReason"
        accepted:
          type: array
          items:
            $ref: "#/components/schemas/VerdictReason"
      required:
        - hasEffects
        - concerns
        - summary
        - reasons
        - accepted
    ObjectChange:
      type: object
      properties:
        action:
          type: string
          enum:
            - CREATE
            - UPDATE
            - DELETE
            - NONE
        object:
          $ref: "#/components/schemas/ObjectRef"
        diff:
          type: string
        file:
          type: string
        verdict:
          type: string
          enum:
            - ACCEPTED
            - UNVERIFIED
            - REJECTED
        reason:
          type: string
        conflicts:
          type: array
          items:
            type: object
            properties:
              manager:
                type: string
              field:
                type: string
            required:
              - manager
              - field
        managedBy:
          type: object
          properties:
            type:
              type: string
              enum:
                - ARGO_CD
                - FLUX
                - HELM
                - CONTROLLER
            name:
              type: string
            advice:
              type: string
          required:
            - type
            - name
            - advice
      required:
        - action
        - object
        - diff
        - verdict
        - conflicts
    PlanEffect:
      type: object
      properties:
        id:
          type: string
        title:
          type: string
        headline:
          type:
            - string
            - "null"
        sentences:
          type: array
          items:
            type: string
      required:
        - id
        - title
        - headline
        - sentences
    AmountRead:
      type: object
      properties:
        objects:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
        files:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
        notAnalysed:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
        unreadFiles:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
        otherDefinitions:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
      required:
        - objects
        - files
        - notAnalysed
        - unreadFiles
        - otherDefinitions
    Change:
      type: object
      properties:
        id:
          type: string
        state:
          type: string
          enum:
            - APPLYING
            - APPLIED
            - ROLLED_BACK
            - UNFINISHED
            - FINISHED_LATER
            - UNDONE
            - DISMISSED
        author:
          type: string
        reason:
          type: string
        startedAt:
          type: string
        failure:
          type: string
        undoes:
          type: string
        finishes:
          type: string
        settledBy:
          type: string
        effects:
          type: array
          items:
            type: object
            properties:
              title:
                type: string
              sentences:
                type: array
                items:
                  type: string
            required:
              - title
              - sentences
        steps:
          type: array
          items:
            type: object
            properties:
              action:
                type: string
                enum:
                  - CREATE
                  - UPDATE
                  - DELETE
              object:
                $ref: "#/components/schemas/ObjectRef"
              diff:
                type: string
              file:
                type: string
            required:
              - action
              - object
              - diff
      required:
        - id
        - state
        - author
        - startedAt
        - effects
        - steps
    ChangeProgress:
      type: object
      properties:
        action:
          type: string
          enum:
            - CREATE
            - UPDATE
            - DELETE
        object:
          $ref: "#/components/schemas/ObjectRef"
        standing:
          type: string
          enum:
            - WRITTEN
            - NOT_WRITTEN
            - EDITED_SINCE
        readiness:
          type: string
          enum:
            - READY
            - STORED
            - WAITING
            - FAILING
        message:
          type: string
      required:
        - action
        - object
        - standing
    MetalLbAnnouncement:
      type: object
      properties:
        service:
          $ref: "#/components/schemas/ObjectRef"
        addresses:
          type: array
          items:
            type: string
        address:
          type: string
        source:
          type: string
          enum:
            - ASSIGNED
            - REQUESTED
            - POOL
            - NONE
        pools:
          type: array
          items:
            type: string
        answer:
          type: string
          enum:
            - YES
            - NO
            - UNKNOWN
        summary:
          type: string
        groups:
          type: array
          items:
            type: object
            properties:
              protocol:
                type: string
                enum:
                  - BGP
                  - LAYER2
              nodes:
                type: array
                items:
                  type: string
              answer:
                type: string
                enum:
                  - YES
                  - NO
                  - UNKNOWN
              explanation:
                type: string
              routes:
                type: array
                items:
                  type: object
                  properties:
                    peer:
                      type: string
                    bgpPeer:
                      $ref: "#/components/schemas/ObjectRef"
                    prefix:
                      type: string
                    communities:
                      type: array
                      items:
                        type: string
                    localPref:
                      type: integer
                      minimum: -9007199254740991
                      maximum: 9007199254740991
                  required:
                    - peer
                    - bgpPeer
                    - communities
              origins:
                type: array
                items:
                  $ref: "#/components/schemas/Origin"
            required:
              - protocol
              - nodes
              - answer
              - explanation
              - routes
              - origins
        analysisGaps:
          type: array
          items:
            $ref: "#/components/schemas/Gap"
      required:
        - service
        - addresses
        - address
        - source
        - pools
        - answer
        - summary
        - groups
        - analysisGaps
    MigrationNote:
      type: object
      properties:
        subject:
          type: string
        text:
          type: string
      required:
        - subject
        - text
    MigrationTask:
      type: object
      properties:
        reason:
          type: string
        remedy:
          type: string
        isGuard:
          type: boolean
        annotation:
          type: string
        object:
          $ref: "#/components/schemas/ObjectRef"
        path:
          type: string
      required:
        - reason
        - isGuard
    MigratedHost:
      type: object
      properties:
        host:
          type: string
        ingressClass:
          type: string
        verdict:
          type: string
          enum:
            - SAME
            - DIFFERS
            - NEEDS_HAND
        stage:
          type: string
          enum:
            - PROPOSED
            - DRAFTED
            - STORED
        isDone:
          type: boolean
        gateway:
          type: string
        ingresses:
          type: array
          items:
            $ref: "#/components/schemas/ObjectRef"
        objects:
          type: array
          items:
            $ref: "#/components/schemas/ObjectRef"
        routes:
          type: array
          items:
            $ref: "#/components/schemas/ObjectRef"
        requests:
          type: array
          items:
            $ref: "#/components/schemas/MovedRequest"
        tasks:
          type: array
          items:
            $ref: "#/components/schemas/MigrationTask"
        notCarriedOver:
          type: array
          items:
            $ref: "#/components/schemas/MigrationNote"
        plainRequests:
          type: array
          items:
            $ref: "#/components/schemas/MovedRequest"
        curl:
          type: string
        cutover:
          type: array
          items:
            $ref: "#/components/schemas/MigrationNote"
      required:
        - host
        - ingressClass
        - verdict
        - stage
        - isDone
        - gateway
        - ingresses
        - objects
        - routes
        - requests
        - tasks
        - notCarriedOver
        - curl
        - cutover
    AuthorizationRemedy:
      type: object
      properties:
        fix:
          $ref: "#/components/schemas/Fix"
        advice:
          type: string
    WorkloadStatus:
      type: object
      properties:
        health:
          type: string
          enum:
            - OK
            - WARNING
            - ERROR
            - NEUTRAL
        text:
          type: string
      required:
        - health
        - text
    LabelNearMiss:
      type: object
      properties:
        cause:
          type: string
          enum:
            - OTHER_VALUE
            - OTHER_KEY
            - KEY_ABSENT
            - EXCLUDED
            - NOT_ON_TEMPLATE
            - OTHER_NAMESPACE
        message:
          type: string
        podCount:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
        workloads:
          type: array
          items:
            $ref: "#/components/schemas/ObjectRef"
        suggestion:
          type: string
        likely:
          type: boolean
      required:
        - cause
        - message
        - podCount
        - workloads
        - likely
    BgpNodesRequestBody:
      type: object
      properties:
        context:
          type:
            - string
            - "null"
        manifests:
          type:
            - string
            - "null"
        files:
          anyOf:
            - type: array
              items:
                type: object
                properties:
                  name:
                    type: string
                  text:
                    type: string
                  merge:
                    type:
                      - boolean
                      - "null"
                required:
                  - name
                  - text
            - type: "null"
        merge:
          type:
            - boolean
            - "null"
        deletions:
          anyOf:
            - type: array
              items:
                type: object
                properties:
                  apiVersion:
                    type: string
                  kind:
                    type: string
                  namespace:
                    type:
                      - string
                      - "null"
                  name:
                    type: string
                required:
                  - apiVersion
                  - kind
                  - name
            - type: "null"
        namespace:
          type:
            - string
            - "null"
        settings:
          anyOf:
            - $ref: "#/components/schemas/Settings"
            - type: "null"
        undo:
          type:
            - string
            - "null"
        finish:
          type:
            - string
            - "null"
        alwaysBlock:
          anyOf:
            - type: array
              items:
                type: string
            - type: "null"
    BgpNodesResponseBody:
      type: object
      properties:
        nodes:
          type: array
          items:
            type: object
            properties:
              name:
                type: string
              config:
                type:
                  - string
                  - "null"
              state:
                type: string
                enum:
                  - VALID
                  - FAILS
                  - UNKNOWN
              configurations:
                type: array
                items:
                  $ref: "#/components/schemas/ObjectRef"
              conflicts:
                type: array
                items:
                  $ref: "#/components/schemas/BgpFault"
              caveats:
                type: array
                items:
                  type: string
                deprecated: true
              analysisGaps:
                type: array
                items:
                  $ref: "#/components/schemas/Gap"
            required:
              - name
              - config
              - state
              - configurations
              - conflicts
              - caveats
              - analysisGaps
        sourceGaps:
          type: array
          items:
            $ref: "#/components/schemas/Gap"
      required:
        - nodes
        - sourceGaps
    BgpGroupsRequestBody:
      type: object
      properties:
        context:
          type:
            - string
            - "null"
        manifests:
          type:
            - string
            - "null"
        files:
          anyOf:
            - type: array
              items:
                type: object
                properties:
                  name:
                    type: string
                  text:
                    type: string
                  merge:
                    type:
                      - boolean
                      - "null"
                required:
                  - name
                  - text
            - type: "null"
        merge:
          type:
            - boolean
            - "null"
        deletions:
          anyOf:
            - type: array
              items:
                type: object
                properties:
                  apiVersion:
                    type: string
                  kind:
                    type: string
                  namespace:
                    type:
                      - string
                      - "null"
                  name:
                    type: string
                required:
                  - apiVersion
                  - kind
                  - name
            - type: "null"
        namespace:
          type:
            - string
            - "null"
        settings:
          anyOf:
            - $ref: "#/components/schemas/Settings"
            - type: "null"
        undo:
          type:
            - string
            - "null"
        finish:
          type:
            - string
            - "null"
        alwaysBlock:
          anyOf:
            - type: array
              items:
                type: string
            - type: "null"
    BgpGroupsResponseBody:
      type: object
      properties:
        groups:
          type: array
          items:
            type: object
            properties:
              id:
                type: string
              nodes:
                type: array
                items:
                  type: string
              state:
                type: string
                enum:
                  - VALID
                  - FAILS
                  - UNKNOWN
              configurations:
                type: array
                items:
                  $ref: "#/components/schemas/ObjectRef"
              conflicts:
                type: array
                items:
                  $ref: "#/components/schemas/BgpFault"
              caveats:
                type: array
                items:
                  type: string
                deprecated: true
              analysisGaps:
                type: array
                items:
                  $ref: "#/components/schemas/Gap"
              peers:
                type: array
                items:
                  $ref: "#/components/schemas/BgpPeer"
            required:
              - id
              - nodes
              - state
              - configurations
              - conflicts
              - caveats
              - analysisGaps
              - peers
        sourceGaps:
          type: array
          items:
            $ref: "#/components/schemas/Gap"
      required:
        - groups
        - sourceGaps
    BgpConfigRequestBody:
      type: object
      properties:
        context:
          type:
            - string
            - "null"
        manifests:
          type:
            - string
            - "null"
        files:
          anyOf:
            - type: array
              items:
                type: object
                properties:
                  name:
                    type: string
                  text:
                    type: string
                  merge:
                    type:
                      - boolean
                      - "null"
                required:
                  - name
                  - text
            - type: "null"
        merge:
          type:
            - boolean
            - "null"
        deletions:
          anyOf:
            - type: array
              items:
                type: object
                properties:
                  apiVersion:
                    type: string
                  kind:
                    type: string
                  namespace:
                    type:
                      - string
                      - "null"
                  name:
                    type: string
                required:
                  - apiVersion
                  - kind
                  - name
            - type: "null"
        namespace:
          type:
            - string
            - "null"
        settings:
          anyOf:
            - $ref: "#/components/schemas/Settings"
            - type: "null"
        undo:
          type:
            - string
            - "null"
        finish:
          type:
            - string
            - "null"
        node:
          type: string
        alwaysBlock:
          anyOf:
            - type: array
              items:
                type: string
            - type: "null"
      required:
        - node
    BgpConfigResponseBody:
      type: object
      properties:
        name:
          type: string
        config:
          type:
            - string
            - "null"
        state:
          type: string
          enum:
            - VALID
            - FAILS
            - UNKNOWN
        configurations:
          type: array
          items:
            $ref: "#/components/schemas/ObjectRef"
        conflicts:
          type: array
          items:
            $ref: "#/components/schemas/BgpFault"
        caveats:
          type: array
          items:
            type: string
          deprecated: true
        analysisGaps:
          type: array
          items:
            $ref: "#/components/schemas/Gap"
        lines:
          type: array
          items:
            type: object
            properties:
              number:
                type: integer
                minimum: -9007199254740991
                maximum: 9007199254740991
              text:
                type: string
              origins:
                type: array
                items:
                  $ref: "#/components/schemas/Origin"
              note:
                type: string
            required:
              - number
              - text
              - origins
        sourceGaps:
          type: array
          items:
            $ref: "#/components/schemas/Gap"
      required:
        - name
        - config
        - state
        - configurations
        - conflicts
        - caveats
        - analysisGaps
        - lines
        - sourceGaps
    BgpConflictsRequestBody:
      type: object
      properties:
        context:
          type:
            - string
            - "null"
        manifests:
          type:
            - string
            - "null"
        files:
          anyOf:
            - type: array
              items:
                type: object
                properties:
                  name:
                    type: string
                  text:
                    type: string
                  merge:
                    type:
                      - boolean
                      - "null"
                required:
                  - name
                  - text
            - type: "null"
        merge:
          type:
            - boolean
            - "null"
        deletions:
          anyOf:
            - type: array
              items:
                type: object
                properties:
                  apiVersion:
                    type: string
                  kind:
                    type: string
                  namespace:
                    type:
                      - string
                      - "null"
                  name:
                    type: string
                required:
                  - apiVersion
                  - kind
                  - name
            - type: "null"
        namespace:
          type:
            - string
            - "null"
        settings:
          anyOf:
            - $ref: "#/components/schemas/Settings"
            - type: "null"
        undo:
          type:
            - string
            - "null"
        finish:
          type:
            - string
            - "null"
        alwaysBlock:
          anyOf:
            - type: array
              items:
                type: string
            - type: "null"
    BgpConflictsResponseBody:
      type: object
      properties:
        conflicts:
          type: array
          items:
            type: object
            properties:
              code:
                type: string
              severity:
                type: string
                enum:
                  - ERROR
                  - WARNING
                  - INFO
              message:
                type: string
              object:
                $ref: "#/components/schemas/ObjectRef"
              path:
                type: string
              location:
                $ref: "#/components/schemas/Location"
              subject:
                type: string
              related:
                type: array
                items:
                  $ref: "#/components/schemas/Origin"
              fixes:
                type: array
                items:
                  $ref: "#/components/schemas/Fix"
              setting:
                type: string
              sides:
                type: array
                items:
                  type: object
                  properties:
                    object:
                      $ref: "#/components/schemas/ObjectRef"
                    path:
                      type: string
                    location:
                      $ref: "#/components/schemas/Location"
                    value:
                      type: string
                    isDefault:
                      type: boolean
                    generator:
                      type: object
                      properties:
                        name:
                          type: string
                        advice:
                          type: string
                      required:
                        - name
                        - advice
                  required:
                    - object
                    - path
                    - value
                    - isDefault
              nodes:
                type: array
                items:
                  type: string
            required:
              - code
              - severity
              - message
              - object
              - path
              - subject
              - related
              - fixes
              - sides
              - nodes
        sourceGaps:
          type: array
          items:
            $ref: "#/components/schemas/Gap"
      required:
        - conflicts
        - sourceGaps
    BgpExplainRequestBody:
      type: object
      properties:
        context:
          type:
            - string
            - "null"
        manifests:
          type:
            - string
            - "null"
        files:
          anyOf:
            - type: array
              items:
                type: object
                properties:
                  name:
                    type: string
                  text:
                    type: string
                  merge:
                    type:
                      - boolean
                      - "null"
                required:
                  - name
                  - text
            - type: "null"
        merge:
          type:
            - boolean
            - "null"
        deletions:
          anyOf:
            - type: array
              items:
                type: object
                properties:
                  apiVersion:
                    type: string
                  kind:
                    type: string
                  namespace:
                    type:
                      - string
                      - "null"
                  name:
                    type: string
                required:
                  - apiVersion
                  - kind
                  - name
            - type: "null"
        namespace:
          type:
            - string
            - "null"
        settings:
          anyOf:
            - $ref: "#/components/schemas/Settings"
            - type: "null"
        undo:
          type:
            - string
            - "null"
        finish:
          type:
            - string
            - "null"
        node:
          type: string
        peer:
          type: string
        prefix:
          type: string
        vrf:
          type:
            - string
            - "null"
        alwaysBlock:
          anyOf:
            - type: array
              items:
                type: string
            - type: "null"
      required:
        - node
        - peer
        - prefix
    BgpExplainResponseBody:
      type: object
      properties:
        peer:
          type: string
        vrf:
          type: string
        prefix:
          type: string
        advertised:
          $ref: "#/components/schemas/BgpVerdict"
        accepted:
          $ref: "#/components/schemas/BgpVerdict"
        communities:
          type: array
          items:
            type: string
        localPref:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
        nextHop:
          type: string
        sourceGaps:
          type: array
          items:
            $ref: "#/components/schemas/Gap"
      required:
        - peer
        - vrf
        - prefix
        - advertised
        - accepted
        - communities
        - sourceGaps
    BgpDiffRequestBody:
      type: object
      properties:
        context:
          type:
            - string
            - "null"
        manifests:
          type:
            - string
            - "null"
        files:
          anyOf:
            - type: array
              items:
                type: object
                properties:
                  name:
                    type: string
                  text:
                    type: string
                  merge:
                    type:
                      - boolean
                      - "null"
                required:
                  - name
                  - text
            - type: "null"
        merge:
          type:
            - boolean
            - "null"
        deletions:
          anyOf:
            - type: array
              items:
                type: object
                properties:
                  apiVersion:
                    type: string
                  kind:
                    type: string
                  namespace:
                    type:
                      - string
                      - "null"
                  name:
                    type: string
                required:
                  - apiVersion
                  - kind
                  - name
            - type: "null"
        namespace:
          type:
            - string
            - "null"
        settings:
          anyOf:
            - $ref: "#/components/schemas/Settings"
            - type: "null"
        undo:
          type:
            - string
            - "null"
        finish:
          type:
            - string
            - "null"
        node:
          type: string
        other:
          type: string
        alwaysBlock:
          anyOf:
            - type: array
              items:
                type: string
            - type: "null"
      required:
        - node
        - other
    BgpDiffResponseBody:
      type: object
      properties:
        before:
          type: string
        after:
          type: string
        diff:
          type: string
        sourceGaps:
          type: array
          items:
            $ref: "#/components/schemas/Gap"
      required:
        - before
        - after
        - diff
        - sourceGaps
    BgpStatusRequestBody:
      type: object
      properties:
        context:
          type:
            - string
            - "null"
        manifests:
          type:
            - string
            - "null"
        files:
          anyOf:
            - type: array
              items:
                type: object
                properties:
                  name:
                    type: string
                  text:
                    type: string
                  merge:
                    type:
                      - boolean
                      - "null"
                required:
                  - name
                  - text
            - type: "null"
        merge:
          type:
            - boolean
            - "null"
        deletions:
          anyOf:
            - type: array
              items:
                type: object
                properties:
                  apiVersion:
                    type: string
                  kind:
                    type: string
                  namespace:
                    type:
                      - string
                      - "null"
                  name:
                    type: string
                required:
                  - apiVersion
                  - kind
                  - name
            - type: "null"
        namespace:
          type:
            - string
            - "null"
        settings:
          anyOf:
            - $ref: "#/components/schemas/Settings"
            - type: "null"
        undo:
          type:
            - string
            - "null"
        finish:
          type:
            - string
            - "null"
        node:
          anyOf:
            - type: string
            - type: "null"
    BgpStatusResponseBody:
      type: object
      properties:
        nodes:
          type: array
          items:
            type: object
            properties:
              name:
                type: string
              peers:
                type: array
                items:
                  $ref: "#/components/schemas/BgpPeer"
              reported:
                anyOf:
                  - type: object
                    properties:
                      conversion:
                        type: string
                      reload:
                        type: string
                      runningConfig:
                        type: string
                  - type: "null"
            required:
              - name
              - peers
              - reported
        sourceGaps:
          type: array
          items:
            $ref: "#/components/schemas/Gap"
      required:
        - nodes
        - sourceGaps
    BgpFormRequestBody:
      type: object
      properties:
        context:
          type:
            - string
            - "null"
        manifests:
          type:
            - string
            - "null"
        files:
          anyOf:
            - type: array
              items:
                type: object
                properties:
                  name:
                    type: string
                  text:
                    type: string
                  merge:
                    type:
                      - boolean
                      - "null"
                required:
                  - name
                  - text
            - type: "null"
        merge:
          type:
            - boolean
            - "null"
        deletions:
          anyOf:
            - type: array
              items:
                type: object
                properties:
                  apiVersion:
                    type: string
                  kind:
                    type: string
                  namespace:
                    type:
                      - string
                      - "null"
                  name:
                    type: string
                required:
                  - apiVersion
                  - kind
                  - name
            - type: "null"
        namespace:
          type:
            - string
            - "null"
        settings:
          anyOf:
            - $ref: "#/components/schemas/Settings"
            - type: "null"
        undo:
          type:
            - string
            - "null"
        finish:
          type:
            - string
            - "null"
        configuration:
          type: string
        edits:
          anyOf:
            - type: array
              items:
                type: object
                properties:
                  router:
                    default: 0
                    type: integer
                    minimum: -9007199254740991
                    maximum: 9007199254740991
                  neighbor:
                    default: 0
                    type: integer
                    minimum: -9007199254740991
                    maximum: 9007199254740991
                  name:
                    type:
                      - string
                      - "null"
                  namespace:
                    type:
                      - string
                      - "null"
                  nodes:
                    type:
                      - string
                      - "null"
                  localAs:
                    type:
                      - string
                      - "null"
                  vrf:
                    type:
                      - string
                      - "null"
                  peer:
                    type:
                      - string
                      - "null"
                  peerAs:
                    type:
                      - string
                      - "null"
                  advertise:
                    type:
                      - string
                      - "null"
                  accept:
                    type:
                      - string
                      - "null"
                  bfd:
                    type:
                      - boolean
                      - "null"
                  passwordSecret:
                    type:
                      - string
                      - "null"
                  removeInlinePassword:
                    type:
                      - boolean
                      - "null"
                  removePeer:
                    type:
                      - boolean
                      - "null"
                additionalProperties: false
            - type: "null"
      required:
        - configuration
    BgpFormResponseBody:
      type: object
      properties:
        manifest:
          type: string
        name:
          type: string
        namespace:
          type: string
        nodes:
          type: string
        peers:
          type: array
          items:
            type: object
            properties:
              router:
                type: integer
                minimum: -9007199254740991
                maximum: 9007199254740991
              neighbor:
                type: integer
                minimum: -9007199254740991
                maximum: 9007199254740991
              localAs:
                type: string
              vrf:
                type: string
              peer:
                type: string
              peerAs:
                type: string
              advertise:
                type: string
              advertisesAll:
                type: boolean
              accept:
                type: string
              bfd:
                type: boolean
              passwordSecret:
                type: string
              hasInlinePassword:
                type: boolean
            required:
              - router
              - neighbor
              - localAs
              - vrf
              - peer
              - peerAs
              - advertise
              - advertisesAll
              - accept
              - bfd
              - passwordSecret
              - hasInlinePassword
        refusals:
          type: array
          items:
            type: object
            properties:
              router:
                type: integer
                minimum: -9007199254740991
                maximum: 9007199254740991
              neighbor:
                type: integer
                minimum: -9007199254740991
                maximum: 9007199254740991
              field:
                type: string
              message:
                type: string
            required:
              - router
              - neighbor
              - field
              - message
        sourceGaps:
          type: array
          items:
            $ref: "#/components/schemas/Gap"
      required:
        - manifest
        - name
        - namespace
        - nodes
        - peers
        - refusals
        - sourceGaps
    CheckRequestBody:
      type: object
      properties:
        context:
          type:
            - string
            - "null"
        manifests:
          type:
            - string
            - "null"
        files:
          anyOf:
            - type: array
              items:
                type: object
                properties:
                  name:
                    type: string
                  text:
                    type: string
                  merge:
                    type:
                      - boolean
                      - "null"
                required:
                  - name
                  - text
            - type: "null"
        merge:
          type:
            - boolean
            - "null"
        deletions:
          anyOf:
            - type: array
              items:
                type: object
                properties:
                  apiVersion:
                    type: string
                  kind:
                    type: string
                  namespace:
                    type:
                      - string
                      - "null"
                  name:
                    type: string
                required:
                  - apiVersion
                  - kind
                  - name
            - type: "null"
        namespace:
          type:
            - string
            - "null"
        settings:
          anyOf:
            - $ref: "#/components/schemas/Settings"
            - type: "null"
        undo:
          type:
            - string
            - "null"
        finish:
          type:
            - string
            - "null"
        filter:
          anyOf:
            - type: object
              properties:
                areas:
                  anyOf:
                    - type: array
                      items:
                        type: string
                    - type: "null"
                severity:
                  anyOf:
                    - type: string
                      enum:
                        - ERROR
                        - WARNING
                        - INFO
                    - type: "null"
                namespace:
                  type:
                    - string
                    - "null"
                object:
                  anyOf:
                    - type: object
                      properties:
                        apiVersion:
                          type: string
                        kind:
                          type: string
                        namespace:
                          type:
                            - string
                            - "null"
                        name:
                          type: string
                      required:
                        - apiVersion
                        - kind
                        - name
                    - type: "null"
                text:
                  type:
                    - string
                    - "null"
                folded:
                  type:
                    - boolean
                    - "null"
              additionalProperties: false
            - type: "null"
        first:
          anyOf:
            - type: integer
              minimum: -9007199254740991
              maximum: 9007199254740991
            - type: "null"
        after:
          type:
            - string
            - "null"
    CheckResponseBody:
      type: object
      properties:
        findings:
          type: array
          items:
            $ref: "#/components/schemas/Finding"
        problems:
          type: array
          items:
            $ref: "#/components/schemas/InputProblem"
        totalCount:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
        nextCursor:
          type:
            - string
            - "null"
        sourceGaps:
          type: array
          items:
            $ref: "#/components/schemas/Gap"
      required:
        - findings
        - problems
        - totalCount
        - nextCursor
        - sourceGaps
    RoutesPreviewRequestBody:
      type: object
      properties:
        context:
          type:
            - string
            - "null"
        manifests:
          type:
            - string
            - "null"
        files:
          anyOf:
            - type: array
              items:
                type: object
                properties:
                  name:
                    type: string
                  text:
                    type: string
                  merge:
                    type:
                      - boolean
                      - "null"
                required:
                  - name
                  - text
            - type: "null"
        merge:
          type:
            - boolean
            - "null"
        deletions:
          anyOf:
            - type: array
              items:
                type: object
                properties:
                  apiVersion:
                    type: string
                  kind:
                    type: string
                  namespace:
                    type:
                      - string
                      - "null"
                  name:
                    type: string
                required:
                  - apiVersion
                  - kind
                  - name
            - type: "null"
        namespace:
          type:
            - string
            - "null"
        settings:
          anyOf:
            - $ref: "#/components/schemas/Settings"
            - type: "null"
        undo:
          type:
            - string
            - "null"
        finish:
          type:
            - string
            - "null"
    RoutesPreviewResponseBody:
      type: object
      properties:
        objects:
          type: array
          items:
            $ref: "#/components/schemas/KubeObject"
        obstacles:
          type: array
          items:
            type: object
            properties:
              owner:
                $ref: "#/components/schemas/ObjectRef"
              reason:
                type: string
              unknown:
                type: boolean
                deprecated: true
              analysisGaps:
                type: array
                items:
                  $ref: "#/components/schemas/Gap"
            required:
              - owner
              - reason
              - unknown
              - analysisGaps
        assumptions:
          type: array
          items:
            type: string
        findings:
          type: array
          items:
            $ref: "#/components/schemas/Finding"
        sourceGaps:
          type: array
          items:
            $ref: "#/components/schemas/Gap"
      required:
        - objects
        - obstacles
        - assumptions
        - findings
        - sourceGaps
    RoutesConvertRequestBody:
      type: object
      properties:
        context:
          type:
            - string
            - "null"
        manifests:
          type:
            - string
            - "null"
        files:
          anyOf:
            - type: array
              items:
                type: object
                properties:
                  name:
                    type: string
                  text:
                    type: string
                  merge:
                    type:
                      - boolean
                      - "null"
                required:
                  - name
                  - text
            - type: "null"
        merge:
          type:
            - boolean
            - "null"
        deletions:
          anyOf:
            - type: array
              items:
                type: object
                properties:
                  apiVersion:
                    type: string
                  kind:
                    type: string
                  namespace:
                    type:
                      - string
                      - "null"
                  name:
                    type: string
                required:
                  - apiVersion
                  - kind
                  - name
            - type: "null"
        namespace:
          type:
            - string
            - "null"
        settings:
          anyOf:
            - $ref: "#/components/schemas/Settings"
            - type: "null"
        undo:
          type:
            - string
            - "null"
        finish:
          type:
            - string
            - "null"
        target:
          type: string
          enum:
            - knative
            - istio
            - gateway-api
            - ingress
        objects:
          anyOf:
            - type: array
              items:
                $ref: "#/components/schemas/ObjectRef"
            - type: "null"
        gateways:
          anyOf:
            - type: array
              items:
                type: string
            - type: "null"
        ingressClass:
          type:
            - string
            - "null"
      required:
        - target
    RoutesConvertResponseBody:
      type: object
      properties:
        conversions:
          type: array
          items:
            type: object
            properties:
              original:
                $ref: "#/components/schemas/ObjectRef"
              designs:
                type: array
                items:
                  $ref: "#/components/schemas/KubeObject"
              objects:
                type: array
                items:
                  $ref: "#/components/schemas/KubeObject"
              notCarriedOver:
                type: array
                items:
                  type: object
                  properties:
                    path:
                      type: string
                    value: {}
                    reason:
                      type: string
                  required:
                    - path
                    - value
                    - reason
              findings:
                type: array
                items:
                  $ref: "#/components/schemas/Finding"
            required:
              - original
              - designs
              - objects
              - notCarriedOver
              - findings
        sourceGaps:
          type: array
          items:
            $ref: "#/components/schemas/Gap"
      required:
        - conversions
        - sourceGaps
    DnsPodRequestBody:
      type: object
      properties:
        context:
          type:
            - string
            - "null"
        manifests:
          type:
            - string
            - "null"
        files:
          anyOf:
            - type: array
              items:
                type: object
                properties:
                  name:
                    type: string
                  text:
                    type: string
                  merge:
                    type:
                      - boolean
                      - "null"
                required:
                  - name
                  - text
            - type: "null"
        merge:
          type:
            - boolean
            - "null"
        deletions:
          anyOf:
            - type: array
              items:
                type: object
                properties:
                  apiVersion:
                    type: string
                  kind:
                    type: string
                  namespace:
                    type:
                      - string
                      - "null"
                  name:
                    type: string
                required:
                  - apiVersion
                  - kind
                  - name
            - type: "null"
        namespace:
          type:
            - string
            - "null"
        settings:
          anyOf:
            - $ref: "#/components/schemas/Settings"
            - type: "null"
        undo:
          type:
            - string
            - "null"
        finish:
          type:
            - string
            - "null"
        pod:
          type: object
          properties:
            namespace:
              type:
                - string
                - "null"
            name:
              type: string
            kind:
              type:
                - string
                - "null"
          required:
            - name
        kubelet:
          anyOf:
            - type: object
              properties:
                clusterDNS:
                  anyOf:
                    - type: array
                      items:
                        type: string
                    - type: "null"
                clusterDomain:
                  type:
                    - string
                    - "null"
                resolvConf:
                  type:
                    - string
                    - "null"
              additionalProperties: false
            - type: "null"
        limits:
          anyOf:
            - type: string
              enum:
                - EXPANDED
                - LEGACY
            - type: "null"
      required:
        - pod
    DnsPodResponseBody:
      type: object
      properties:
        object:
          $ref: "#/components/schemas/ObjectRef"
        nameservers:
          type: array
          items:
            type: string
        searches:
          type: array
          items:
            type: string
        options:
          type: array
          items:
            type: string
        findings:
          type: array
          items:
            $ref: "#/components/schemas/Finding"
        text:
          type: string
        entries:
          type: object
          properties:
            nameservers:
              type: array
              items:
                $ref: "#/components/schemas/DnsEntry"
            searches:
              type: array
              items:
                $ref: "#/components/schemas/DnsEntry"
            options:
              type: array
              items:
                $ref: "#/components/schemas/DnsEntry"
          required:
            - nameservers
            - searches
            - options
        usage:
          type: array
          items:
            $ref: "#/components/schemas/DnsUsage"
        kubelet:
          $ref: "#/components/schemas/DnsKubelet"
        kubeletReports:
          type: array
          items:
            type: string
        sourceGaps:
          type: array
          items:
            $ref: "#/components/schemas/Gap"
      required:
        - object
        - nameservers
        - searches
        - options
        - findings
        - text
        - entries
        - usage
        - kubelet
        - kubeletReports
        - sourceGaps
    DnsLookupRequestBody:
      type: object
      properties:
        context:
          type:
            - string
            - "null"
        manifests:
          type:
            - string
            - "null"
        files:
          anyOf:
            - type: array
              items:
                type: object
                properties:
                  name:
                    type: string
                  text:
                    type: string
                  merge:
                    type:
                      - boolean
                      - "null"
                required:
                  - name
                  - text
            - type: "null"
        merge:
          type:
            - boolean
            - "null"
        deletions:
          anyOf:
            - type: array
              items:
                type: object
                properties:
                  apiVersion:
                    type: string
                  kind:
                    type: string
                  namespace:
                    type:
                      - string
                      - "null"
                  name:
                    type: string
                required:
                  - apiVersion
                  - kind
                  - name
            - type: "null"
        namespace:
          type:
            - string
            - "null"
        settings:
          anyOf:
            - $ref: "#/components/schemas/Settings"
            - type: "null"
        undo:
          type:
            - string
            - "null"
        finish:
          type:
            - string
            - "null"
        pod:
          type: object
          properties:
            namespace:
              type:
                - string
                - "null"
            name:
              type: string
            kind:
              type:
                - string
                - "null"
          required:
            - name
        name:
          type: string
        kubelet:
          anyOf:
            - type: object
              properties:
                clusterDNS:
                  anyOf:
                    - type: array
                      items:
                        type: string
                    - type: "null"
                clusterDomain:
                  type:
                    - string
                    - "null"
                resolvConf:
                  type:
                    - string
                    - "null"
              additionalProperties: false
            - type: "null"
        limits:
          anyOf:
            - type: string
              enum:
                - EXPANDED
                - LEGACY
            - type: "null"
      required:
        - pod
        - name
    DnsLookupResponseBody:
      type: object
      properties:
        lookups:
          type: array
          items:
            type: object
            properties:
              libc:
                type: string
                enum:
                  - GLIBC
                  - MUSL
              ndots:
                type: integer
                minimum: -9007199254740991
                maximum: 9007199254740991
              queries:
                type: array
                items:
                  type: object
                  properties:
                    name:
                      type: string
                    search:
                      type: string
                    sent:
                      type: boolean
                    answer:
                      type: object
                      properties:
                        type:
                          type: string
                          enum:
                            - ANSWERED
                            - NO_SUCH_NAME
                            - NO_RECORD
                            - OUTSIDE
                            - UNKNOWN
                        explanation:
                          type: string
                        object:
                          $ref: "#/components/schemas/ObjectRef"
                        addresses:
                          type: array
                          items:
                            type: string
                      required:
                        - type
                        - explanation
                        - addresses
                  required:
                    - name
                    - sent
                    - answer
              outcome:
                type: string
                enum:
                  - ANSWERED
                  - OUTSIDE
                  - NOT_FOUND
                  - UNKNOWN
              wasted:
                type: integer
                minimum: -9007199254740991
                maximum: 9007199254740991
              summary:
                type: string
              notes:
                type: array
                items:
                  type: string
              assumptions:
                type: array
                items:
                  type: string
            required:
              - libc
              - ndots
              - queries
              - outcome
              - wasted
              - summary
              - notes
              - assumptions
        kubelet:
          $ref: "#/components/schemas/DnsKubelet"
        sourceGaps:
          type: array
          items:
            $ref: "#/components/schemas/Gap"
      required:
        - lookups
        - kubelet
        - sourceGaps
    DnsAuditRequestBody:
      type: object
      properties:
        context:
          type:
            - string
            - "null"
        manifests:
          type:
            - string
            - "null"
        files:
          anyOf:
            - type: array
              items:
                type: object
                properties:
                  name:
                    type: string
                  text:
                    type: string
                  merge:
                    type:
                      - boolean
                      - "null"
                required:
                  - name
                  - text
            - type: "null"
        merge:
          type:
            - boolean
            - "null"
        deletions:
          anyOf:
            - type: array
              items:
                type: object
                properties:
                  apiVersion:
                    type: string
                  kind:
                    type: string
                  namespace:
                    type:
                      - string
                      - "null"
                  name:
                    type: string
                required:
                  - apiVersion
                  - kind
                  - name
            - type: "null"
        namespace:
          type:
            - string
            - "null"
        settings:
          anyOf:
            - $ref: "#/components/schemas/Settings"
            - type: "null"
        undo:
          type:
            - string
            - "null"
        finish:
          type:
            - string
            - "null"
        kubelet:
          anyOf:
            - type: object
              properties:
                clusterDNS:
                  anyOf:
                    - type: array
                      items:
                        type: string
                    - type: "null"
                clusterDomain:
                  type:
                    - string
                    - "null"
                resolvConf:
                  type:
                    - string
                    - "null"
              additionalProperties: false
            - type: "null"
        limits:
          anyOf:
            - type: string
              enum:
                - EXPANDED
                - LEGACY
            - type: "null"
    DnsAuditResponseBody:
      type: object
      properties:
        dependents:
          type: array
          items:
            type: object
            properties:
              object:
                $ref: "#/components/schemas/ObjectRef"
              legacy:
                $ref: "#/components/schemas/DnsUsage"
              refusedByLegacyApi:
                type: boolean
              podCount:
                type: integer
                minimum: -9007199254740991
                maximum: 9007199254740991
            required:
              - object
              - legacy
              - refusedByLegacyApi
              - podCount
        nodes:
          type: array
          items:
            type: object
            properties:
              node:
                $ref: "#/components/schemas/ObjectRef"
              support:
                type: string
                enum:
                  - SUPPORTED
                  - UNSUPPORTED
                  - UNKNOWN
              runtime:
                type: object
                properties:
                  version:
                    type: string
                  support:
                    type: string
                    enum:
                      - SUPPORTED
                      - UNSUPPORTED
                      - UNKNOWN
                  reason:
                    type: string
                required:
                  - support
                  - reason
              kubelet:
                type: object
                properties:
                  version:
                    type: string
                  support:
                    type: string
                    enum:
                      - SUPPORTED
                      - UNSUPPORTED
                      - UNKNOWN
                  reason:
                    type: string
                required:
                  - support
                  - reason
              pods:
                type: array
                items:
                  $ref: "#/components/schemas/ObjectRef"
            required:
              - node
              - support
              - runtime
              - kubelet
              - pods
        nodeCount:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
        gaps:
          type: array
          items:
            type: string
          deprecated: true
        analysisGaps:
          type: array
          items:
            $ref: "#/components/schemas/Gap"
        kubelet:
          $ref: "#/components/schemas/DnsKubelet"
        sourceGaps:
          type: array
          items:
            $ref: "#/components/schemas/Gap"
      required:
        - dependents
        - nodes
        - nodeCount
        - gaps
        - analysisGaps
        - kubelet
        - sourceGaps
    EventsKindsRequestBody:
      type: object
      properties:
        context:
          type:
            - string
            - "null"
        manifests:
          type:
            - string
            - "null"
        files:
          anyOf:
            - type: array
              items:
                type: object
                properties:
                  name:
                    type: string
                  text:
                    type: string
                  merge:
                    type:
                      - boolean
                      - "null"
                required:
                  - name
                  - text
            - type: "null"
        merge:
          type:
            - boolean
            - "null"
        deletions:
          anyOf:
            - type: array
              items:
                type: object
                properties:
                  apiVersion:
                    type: string
                  kind:
                    type: string
                  namespace:
                    type:
                      - string
                      - "null"
                  name:
                    type: string
                required:
                  - apiVersion
                  - kind
                  - name
            - type: "null"
        namespace:
          type:
            - string
            - "null"
        settings:
          anyOf:
            - $ref: "#/components/schemas/Settings"
            - type: "null"
        undo:
          type:
            - string
            - "null"
        finish:
          type:
            - string
            - "null"
    EventsKindsResponseBody:
      type: object
      properties:
        kinds:
          type: array
          items:
            type: object
            properties:
              apiVersion:
                type: string
              kind:
                type: string
              crd:
                $ref: "#/components/schemas/ObjectRef"
              description:
                type: string
              eventTypes:
                type: array
                items:
                  type: object
                  properties:
                    type:
                      type: string
                    schema:
                      type: string
                    description:
                      type: string
                  required:
                    - type
              schema:
                type: object
                propertyNames:
                  type: string
                additionalProperties: {}
              problems:
                type: array
                items:
                  type: string
            required:
              - apiVersion
              - kind
              - eventTypes
              - problems
        gaps:
          type: array
          items:
            type: string
          deprecated: true
        analysisGaps:
          type: array
          items:
            $ref: "#/components/schemas/Gap"
        sourceGaps:
          type: array
          items:
            $ref: "#/components/schemas/Gap"
      required:
        - kinds
        - gaps
        - analysisGaps
        - sourceGaps
    EventsSourcesRequestBody:
      type: object
      properties:
        context:
          type:
            - string
            - "null"
        manifests:
          type:
            - string
            - "null"
        files:
          anyOf:
            - type: array
              items:
                type: object
                properties:
                  name:
                    type: string
                  text:
                    type: string
                  merge:
                    type:
                      - boolean
                      - "null"
                required:
                  - name
                  - text
            - type: "null"
        merge:
          type:
            - boolean
            - "null"
        deletions:
          anyOf:
            - type: array
              items:
                type: object
                properties:
                  apiVersion:
                    type: string
                  kind:
                    type: string
                  namespace:
                    type:
                      - string
                      - "null"
                  name:
                    type: string
                required:
                  - apiVersion
                  - kind
                  - name
            - type: "null"
        namespace:
          type:
            - string
            - "null"
        settings:
          anyOf:
            - $ref: "#/components/schemas/Settings"
            - type: "null"
        undo:
          type:
            - string
            - "null"
        finish:
          type:
            - string
            - "null"
        inNamespace:
          type:
            - string
            - "null"
    EventsSourcesResponseBody:
      type: object
      properties:
        sources:
          type: array
          items:
            $ref: "#/components/schemas/EventSource"
        gaps:
          type: array
          items:
            type: string
          deprecated: true
        analysisGaps:
          type: array
          items:
            $ref: "#/components/schemas/Gap"
        sourceGaps:
          type: array
          items:
            $ref: "#/components/schemas/Gap"
      required:
        - sources
        - gaps
        - analysisGaps
        - sourceGaps
    EventsSourceRequestBody:
      type: object
      properties:
        context:
          type:
            - string
            - "null"
        manifests:
          type:
            - string
            - "null"
        files:
          anyOf:
            - type: array
              items:
                type: object
                properties:
                  name:
                    type: string
                  text:
                    type: string
                  merge:
                    type:
                      - boolean
                      - "null"
                required:
                  - name
                  - text
            - type: "null"
        merge:
          type:
            - boolean
            - "null"
        deletions:
          anyOf:
            - type: array
              items:
                type: object
                properties:
                  apiVersion:
                    type: string
                  kind:
                    type: string
                  namespace:
                    type:
                      - string
                      - "null"
                  name:
                    type: string
                required:
                  - apiVersion
                  - kind
                  - name
            - type: "null"
        namespace:
          type:
            - string
            - "null"
        settings:
          anyOf:
            - $ref: "#/components/schemas/Settings"
            - type: "null"
        undo:
          type:
            - string
            - "null"
        finish:
          type:
            - string
            - "null"
        source:
          type: object
          properties:
            kind:
              type: string
            namespace:
              default: default
              type: string
            name:
              type: string
          required:
            - kind
            - name
      required:
        - source
    EventsSourceResponseBody:
      allOf:
        - $ref: "#/components/schemas/EventSource"
        - type: object
          properties:
            sourceGaps:
              type: array
              items:
                $ref: "#/components/schemas/Gap"
          required:
            - sourceGaps
    EventsFlowRequestBody:
      type: object
      properties:
        context:
          type:
            - string
            - "null"
        manifests:
          type:
            - string
            - "null"
        files:
          anyOf:
            - type: array
              items:
                type: object
                properties:
                  name:
                    type: string
                  text:
                    type: string
                  merge:
                    type:
                      - boolean
                      - "null"
                required:
                  - name
                  - text
            - type: "null"
        merge:
          type:
            - boolean
            - "null"
        deletions:
          anyOf:
            - type: array
              items:
                type: object
                properties:
                  apiVersion:
                    type: string
                  kind:
                    type: string
                  namespace:
                    type:
                      - string
                      - "null"
                  name:
                    type: string
                required:
                  - apiVersion
                  - kind
                  - name
            - type: "null"
        namespace:
          type:
            - string
            - "null"
        settings:
          anyOf:
            - $ref: "#/components/schemas/Settings"
            - type: "null"
        undo:
          type:
            - string
            - "null"
        finish:
          type:
            - string
            - "null"
        inNamespace:
          type:
            - string
            - "null"
    EventsFlowResponseBody:
      type: object
      properties:
        nodes:
          type: array
          items:
            type: object
            properties:
              id:
                type: string
              role:
                type: string
                enum:
                  - SOURCE
                  - HUB
                  - RELAY
                  - SINK
              ref:
                $ref: "#/components/schemas/ObjectRef"
              detail:
                type: string
              isMissing:
                type: boolean
              readiness:
                type: string
                enum:
                  - READY
                  - NOT_READY
                  - UNKNOWN
                  - NO_STATUS
            required:
              - id
              - role
              - isMissing
              - readiness
        links:
          type: array
          items:
            type: object
            properties:
              from:
                type: string
              to:
                type: string
              type:
                type: string
                enum:
                  - EVENTS
                  - REPLY
                  - DEAD_LETTER
              problem:
                type: string
            required:
              - from
              - to
              - type
        gaps:
          type: array
          items:
            type: string
          deprecated: true
        analysisGaps:
          type: array
          items:
            $ref: "#/components/schemas/Gap"
        sourceGaps:
          type: array
          items:
            $ref: "#/components/schemas/Gap"
      required:
        - nodes
        - links
        - gaps
        - analysisGaps
        - sourceGaps
    EventsTraceRequestBody:
      type: object
      properties:
        context:
          type:
            - string
            - "null"
        manifests:
          type:
            - string
            - "null"
        files:
          anyOf:
            - type: array
              items:
                type: object
                properties:
                  name:
                    type: string
                  text:
                    type: string
                  merge:
                    type:
                      - boolean
                      - "null"
                required:
                  - name
                  - text
            - type: "null"
        merge:
          type:
            - boolean
            - "null"
        deletions:
          anyOf:
            - type: array
              items:
                type: object
                properties:
                  apiVersion:
                    type: string
                  kind:
                    type: string
                  namespace:
                    type:
                      - string
                      - "null"
                  name:
                    type: string
                required:
                  - apiVersion
                  - kind
                  - name
            - type: "null"
        namespace:
          type:
            - string
            - "null"
        settings:
          anyOf:
            - $ref: "#/components/schemas/Settings"
            - type: "null"
        undo:
          type:
            - string
            - "null"
        finish:
          type:
            - string
            - "null"
        from:
          type: object
          properties:
            kind:
              type: string
            namespace:
              default: default
              type: string
            name:
              type: string
          required:
            - kind
            - name
        attributes:
          anyOf:
            - type: object
              propertyNames:
                type: string
              additionalProperties:
                type:
                  - string
                  - number
                  - boolean
            - type: "null"
      required:
        - from
    EventsTraceResponseBody:
      type: object
      properties:
        traces:
          type: array
          items:
            type: object
            properties:
              label:
                type: string
              attributes:
                type: object
                propertyNames:
                  type: string
                additionalProperties:
                  type:
                    - string
                    - number
                    - boolean
              summary:
                type: string
              hops:
                type: array
                items:
                  type: object
                  properties:
                    hub:
                      $ref: "#/components/schemas/ObjectRef"
                    steps:
                      type: array
                      items:
                        type: object
                        properties:
                          relay:
                            $ref: "#/components/schemas/ObjectRef"
                          subscriber:
                            $ref: "#/components/schemas/EventDestination"
                          verdict:
                            type: string
                            enum:
                              - PASS
                              - FAIL
                              - UNKNOWN
                          reasons:
                            type: array
                            items:
                              type: string
                          loops:
                            type: boolean
                        required:
                          - relay
                          - subscriber
                          - verdict
                          - reasons
                          - loops
                  required:
                    - hub
                    - steps
              arrivals:
                type: array
                items:
                  type: object
                  properties:
                    destination:
                      $ref: "#/components/schemas/EventDestination"
                    doubts:
                      type: array
                      items:
                        type: string
                      deprecated: true
                    analysisGaps:
                      type: array
                      items:
                        $ref: "#/components/schemas/Gap"
                  required:
                    - destination
                    - doubts
                    - analysisGaps
              notes:
                type: array
                items:
                  type: string
            required:
              - label
              - attributes
              - summary
              - hops
              - arrivals
              - notes
        sourceGaps:
          type: array
          items:
            $ref: "#/components/schemas/Gap"
      required:
        - traces
        - sourceGaps
    HistoryRequestBody:
      type: object
      properties:
        context:
          type:
            - string
            - "null"
        manifests:
          type:
            - string
            - "null"
        files:
          anyOf:
            - type: array
              items:
                type: object
                properties:
                  name:
                    type: string
                  text:
                    type: string
                  merge:
                    type:
                      - boolean
                      - "null"
                required:
                  - name
                  - text
            - type: "null"
        merge:
          type:
            - boolean
            - "null"
        deletions:
          anyOf:
            - type: array
              items:
                type: object
                properties:
                  apiVersion:
                    type: string
                  kind:
                    type: string
                  namespace:
                    type:
                      - string
                      - "null"
                  name:
                    type: string
                required:
                  - apiVersion
                  - kind
                  - name
            - type: "null"
        namespace:
          type:
            - string
            - "null"
        settings:
          anyOf:
            - $ref: "#/components/schemas/Settings"
            - type: "null"
        undo:
          type:
            - string
            - "null"
        finish:
          type:
            - string
            - "null"
        first:
          anyOf:
            - type: integer
              minimum: -9007199254740991
              maximum: 9007199254740991
            - type: "null"
        after:
          type:
            - string
            - "null"
    HistoryResponseBody:
      type: object
      properties:
        changes:
          type: array
          items:
            $ref: "#/components/schemas/Change"
        totalCount:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
        nextCursor:
          type:
            - string
            - "null"
        sourceGaps:
          type: array
          items:
            $ref: "#/components/schemas/Gap"
      required:
        - changes
        - totalCount
        - nextCursor
        - sourceGaps
    HistoryChangeRequestBody:
      type: object
      properties:
        context:
          type:
            - string
            - "null"
        manifests:
          type:
            - string
            - "null"
        files:
          anyOf:
            - type: array
              items:
                type: object
                properties:
                  name:
                    type: string
                  text:
                    type: string
                  merge:
                    type:
                      - boolean
                      - "null"
                required:
                  - name
                  - text
            - type: "null"
        merge:
          type:
            - boolean
            - "null"
        deletions:
          anyOf:
            - type: array
              items:
                type: object
                properties:
                  apiVersion:
                    type: string
                  kind:
                    type: string
                  namespace:
                    type:
                      - string
                      - "null"
                  name:
                    type: string
                required:
                  - apiVersion
                  - kind
                  - name
            - type: "null"
        namespace:
          type:
            - string
            - "null"
        settings:
          anyOf:
            - $ref: "#/components/schemas/Settings"
            - type: "null"
        undo:
          type:
            - string
            - "null"
        finish:
          type:
            - string
            - "null"
        id:
          type: string
      required:
        - id
    HistoryChangeResponseBody:
      type: object
      properties:
        change:
          $ref: "#/components/schemas/Change"
        progress:
          type: array
          items:
            $ref: "#/components/schemas/ChangeProgress"
        sourceGaps:
          type: array
          items:
            $ref: "#/components/schemas/Gap"
      required:
        - change
        - progress
        - sourceGaps
    HistoryDismissRequestBody:
      type: object
      properties:
        context:
          type:
            - string
            - "null"
        manifests:
          type:
            - string
            - "null"
        files:
          anyOf:
            - type: array
              items:
                type: object
                properties:
                  name:
                    type: string
                  text:
                    type: string
                  merge:
                    type:
                      - boolean
                      - "null"
                required:
                  - name
                  - text
            - type: "null"
        merge:
          type:
            - boolean
            - "null"
        deletions:
          anyOf:
            - type: array
              items:
                type: object
                properties:
                  apiVersion:
                    type: string
                  kind:
                    type: string
                  namespace:
                    type:
                      - string
                      - "null"
                  name:
                    type: string
                required:
                  - apiVersion
                  - kind
                  - name
            - type: "null"
        namespace:
          type:
            - string
            - "null"
        settings:
          anyOf:
            - $ref: "#/components/schemas/Settings"
            - type: "null"
        undo:
          type:
            - string
            - "null"
        finish:
          type:
            - string
            - "null"
        id:
          type: string
      required:
        - id
    HistoryDismissResponseBody:
      type: object
      properties:
        change:
          $ref: "#/components/schemas/Change"
        sourceGaps:
          type: array
          items:
            $ref: "#/components/schemas/Gap"
      required:
        - change
        - sourceGaps
    JourneyLeg:
      type: object
      properties:
        from:
          type: string
        to:
          type: string
        state:
          type: string
          enum:
            - OK
            - BROKEN
            - UNKNOWN
        reason:
          type: string
        percent:
          type: number
      required:
        - from
        - to
        - state
        - reason
    JourneyStop:
      type: object
      properties:
        id:
          type: string
        stage:
          type: string
          enum:
            - CLIENT
            - PEER
            - SPEAKER
            - GATEWAY
            - RULE
            - SERVICE
            - WORKLOAD
            - PODS
            - ANSWER
        kind:
          type: string
        name:
          type: string
        detail:
          type: string
        status:
          $ref: "#/components/schemas/WorkloadStatus"
        object:
          $ref: "#/components/schemas/ObjectRef"
        path:
          type: string
        absent:
          type: boolean
      required:
        - id
        - stage
        - kind
        - name
    JourneyRequestBody:
      type: object
      properties:
        context:
          type:
            - string
            - "null"
        manifests:
          type:
            - string
            - "null"
        files:
          anyOf:
            - type: array
              items:
                type: object
                properties:
                  name:
                    type: string
                  text:
                    type: string
                  merge:
                    type:
                      - boolean
                      - "null"
                required:
                  - name
                  - text
            - type: "null"
        merge:
          type:
            - boolean
            - "null"
        deletions:
          anyOf:
            - type: array
              items:
                type: object
                properties:
                  apiVersion:
                    type: string
                  kind:
                    type: string
                  namespace:
                    type:
                      - string
                      - "null"
                  name:
                    type: string
                required:
                  - apiVersion
                  - kind
                  - name
            - type: "null"
        namespace:
          type:
            - string
            - "null"
        settings:
          anyOf:
            - $ref: "#/components/schemas/Settings"
            - type: "null"
        undo:
          type:
            - string
            - "null"
        finish:
          type:
            - string
            - "null"
        request:
          $ref: "#/components/schemas/TraceRequest"
      required:
        - request
    JourneyResponseBody:
      type: object
      properties:
        stops:
          type: array
          items:
            $ref: "#/components/schemas/JourneyStop"
        legs:
          type: array
          items:
            $ref: "#/components/schemas/JourneyLeg"
        firstBreak:
          $ref: "#/components/schemas/JourneyLeg"
        sourceGaps:
          type: array
          items:
            $ref: "#/components/schemas/Gap"
      required:
        - stops
        - legs
        - sourceGaps
    MetallbServicesRequestBody:
      type: object
      properties:
        context:
          type:
            - string
            - "null"
        manifests:
          type:
            - string
            - "null"
        files:
          anyOf:
            - type: array
              items:
                type: object
                properties:
                  name:
                    type: string
                  text:
                    type: string
                  merge:
                    type:
                      - boolean
                      - "null"
                required:
                  - name
                  - text
            - type: "null"
        merge:
          type:
            - boolean
            - "null"
        deletions:
          anyOf:
            - type: array
              items:
                type: object
                properties:
                  apiVersion:
                    type: string
                  kind:
                    type: string
                  namespace:
                    type:
                      - string
                      - "null"
                  name:
                    type: string
                required:
                  - apiVersion
                  - kind
                  - name
            - type: "null"
        namespace:
          type:
            - string
            - "null"
        settings:
          anyOf:
            - $ref: "#/components/schemas/Settings"
            - type: "null"
        undo:
          type:
            - string
            - "null"
        finish:
          type:
            - string
            - "null"
        service:
          type:
            - string
            - "null"
        text:
          type:
            - string
            - "null"
        first:
          anyOf:
            - type: integer
              minimum: -9007199254740991
              maximum: 9007199254740991
            - type: "null"
        after:
          type:
            - string
            - "null"
    MetallbServicesResponseBody:
      type: object
      properties:
        isInUse:
          type: boolean
        backEnd:
          type: string
          enum:
            - frr-k8s
            - frr
            - native
        analysisGaps:
          type: array
          items:
            $ref: "#/components/schemas/Gap"
        services:
          type: array
          items:
            $ref: "#/components/schemas/MetalLbAnnouncement"
        totalCount:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
        nextCursor:
          type:
            - string
            - "null"
        sourceGaps:
          type: array
          items:
            $ref: "#/components/schemas/Gap"
      required:
        - isInUse
        - backEnd
        - analysisGaps
        - services
        - totalCount
        - nextCursor
        - sourceGaps
    MetallbPoolsRequestBody:
      type: object
      properties:
        context:
          type:
            - string
            - "null"
        manifests:
          type:
            - string
            - "null"
        files:
          anyOf:
            - type: array
              items:
                type: object
                properties:
                  name:
                    type: string
                  text:
                    type: string
                  merge:
                    type:
                      - boolean
                      - "null"
                required:
                  - name
                  - text
            - type: "null"
        merge:
          type:
            - boolean
            - "null"
        deletions:
          anyOf:
            - type: array
              items:
                type: object
                properties:
                  apiVersion:
                    type: string
                  kind:
                    type: string
                  namespace:
                    type:
                      - string
                      - "null"
                  name:
                    type: string
                required:
                  - apiVersion
                  - kind
                  - name
            - type: "null"
        namespace:
          type:
            - string
            - "null"
        settings:
          anyOf:
            - $ref: "#/components/schemas/Settings"
            - type: "null"
        undo:
          type:
            - string
            - "null"
        finish:
          type:
            - string
            - "null"
    MetallbPoolsResponseBody:
      type: object
      properties:
        isInUse:
          type: boolean
        backEnd:
          type: string
          enum:
            - frr-k8s
            - frr
            - native
        analysisGaps:
          type: array
          items:
            $ref: "#/components/schemas/Gap"
        pools:
          type: array
          items:
            type: object
            properties:
              ref:
                $ref: "#/components/schemas/ObjectRef"
              ranges:
                type: array
                items:
                  type: string
              size:
                type: string
              takenCount:
                type: integer
                minimum: -9007199254740991
                maximum: 9007199254740991
              autoAssign:
                type: boolean
              advertisements:
                type: array
                items:
                  $ref: "#/components/schemas/ObjectRef"
              uses:
                type: array
                items:
                  type: object
                  properties:
                    address:
                      type: string
                    services:
                      type: array
                      items:
                        $ref: "#/components/schemas/ObjectRef"
                    source:
                      type: string
                      enum:
                        - ASSIGNED
                        - REQUESTED
                        - POOL
                        - NONE
                    isCertain:
                      type: boolean
                  required:
                    - services
                    - source
                    - isCertain
            required:
              - ref
              - ranges
              - takenCount
              - autoAssign
              - advertisements
              - uses
        sourceGaps:
          type: array
          items:
            $ref: "#/components/schemas/Gap"
      required:
        - isInUse
        - backEnd
        - analysisGaps
        - pools
        - sourceGaps
    MigrateRequestBody:
      type: object
      properties:
        context:
          type:
            - string
            - "null"
        manifests:
          type:
            - string
            - "null"
        files:
          anyOf:
            - type: array
              items:
                type: object
                properties:
                  name:
                    type: string
                  text:
                    type: string
                  merge:
                    type:
                      - boolean
                      - "null"
                required:
                  - name
                  - text
            - type: "null"
        merge:
          type:
            - boolean
            - "null"
        deletions:
          anyOf:
            - type: array
              items:
                type: object
                properties:
                  apiVersion:
                    type: string
                  kind:
                    type: string
                  namespace:
                    type:
                      - string
                      - "null"
                  name:
                    type: string
                required:
                  - apiVersion
                  - kind
                  - name
            - type: "null"
        namespace:
          type:
            - string
            - "null"
        settings:
          anyOf:
            - $ref: "#/components/schemas/Settings"
            - type: "null"
        undo:
          type:
            - string
            - "null"
        finish:
          type:
            - string
            - "null"
        gatewayClass:
          type: string
        gateway:
          type:
            - string
            - "null"
        ingressClass:
          type:
            - string
            - "null"
        ingressNamespace:
          type:
            - string
            - "null"
        hosts:
          anyOf:
            - type: array
              items:
                type: string
            - type: "null"
        plain:
          anyOf:
            - type: array
              items:
                type: string
            - type: "null"
      required:
        - gatewayClass
    MigrateResponseBody:
      type: object
      properties:
        gatewayClass:
          type: string
        implementation:
          type: string
        summary:
          type: string
        counts:
          type: object
          properties:
            hosts:
              type: integer
              minimum: -9007199254740991
              maximum: 9007199254740991
            done:
              type: integer
              minimum: -9007199254740991
              maximum: 9007199254740991
            same:
              type: integer
              minimum: -9007199254740991
              maximum: 9007199254740991
            differs:
              type: integer
              minimum: -9007199254740991
              maximum: 9007199254740991
            needsHand:
              type: integer
              minimum: -9007199254740991
              maximum: 9007199254740991
            moved:
              type: integer
              minimum: -9007199254740991
              maximum: 9007199254740991
          required:
            - hosts
            - done
            - same
            - differs
            - needsHand
            - moved
        objects:
          type: array
          items:
            $ref: "#/components/schemas/KubeObject"
        hosts:
          type: array
          items:
            $ref: "#/components/schemas/MigratedHost"
        minorDifferences:
          type: array
          items:
            type: object
            properties:
              kind:
                type: string
                enum:
                  - REDIRECT_FORM
                  - UNUSUAL_PATH
                  - UNDERSCORE
                  - BROKEN_BACKEND
                  - PREFLIGHT
                  - SELF_SIGNED
              description:
                type: string
              request:
                $ref: "#/components/schemas/TraceRequest"
              from:
                type: string
              to:
                type: string
            required:
              - kind
              - description
              - request
              - from
              - to
        notCarriedOver:
          type: array
          items:
            $ref: "#/components/schemas/MigrationNote"
        assumptions:
          type: array
          items:
            type: string
        sourceGaps:
          type: array
          items:
            $ref: "#/components/schemas/Gap"
      required:
        - gatewayClass
        - implementation
        - summary
        - counts
        - objects
        - hosts
        - minorDifferences
        - notCarriedOver
        - assumptions
        - sourceGaps
    ReachRequestBody:
      type: object
      properties:
        context:
          type:
            - string
            - "null"
        manifests:
          type:
            - string
            - "null"
        files:
          anyOf:
            - type: array
              items:
                type: object
                properties:
                  name:
                    type: string
                  text:
                    type: string
                  merge:
                    type:
                      - boolean
                      - "null"
                required:
                  - name
                  - text
            - type: "null"
        merge:
          type:
            - boolean
            - "null"
        deletions:
          anyOf:
            - type: array
              items:
                type: object
                properties:
                  apiVersion:
                    type: string
                  kind:
                    type: string
                  namespace:
                    type:
                      - string
                      - "null"
                  name:
                    type: string
                required:
                  - apiVersion
                  - kind
                  - name
            - type: "null"
        namespace:
          type:
            - string
            - "null"
        settings:
          anyOf:
            - $ref: "#/components/schemas/Settings"
            - type: "null"
        undo:
          type:
            - string
            - "null"
        finish:
          type:
            - string
            - "null"
        from:
          $ref: "#/components/schemas/NetworkEndpoint"
        to:
          $ref: "#/components/schemas/NetworkEndpoint"
        port:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
        protocol:
          anyOf:
            - type: string
              enum:
                - TCP
                - UDP
                - SCTP
            - type: "null"
      required:
        - from
        - to
        - port
    ReachResponseBody:
      allOf:
        - $ref: "#/components/schemas/Reach"
        - type: object
          properties:
            sourceGaps:
              type: array
              items:
                $ref: "#/components/schemas/Gap"
          required:
            - sourceGaps
    ReachNeighboursRequestBody:
      type: object
      properties:
        context:
          type:
            - string
            - "null"
        manifests:
          type:
            - string
            - "null"
        files:
          anyOf:
            - type: array
              items:
                type: object
                properties:
                  name:
                    type: string
                  text:
                    type: string
                  merge:
                    type:
                      - boolean
                      - "null"
                required:
                  - name
                  - text
            - type: "null"
        merge:
          type:
            - boolean
            - "null"
        deletions:
          anyOf:
            - type: array
              items:
                type: object
                properties:
                  apiVersion:
                    type: string
                  kind:
                    type: string
                  namespace:
                    type:
                      - string
                      - "null"
                  name:
                    type: string
                required:
                  - apiVersion
                  - kind
                  - name
            - type: "null"
        namespace:
          type:
            - string
            - "null"
        settings:
          anyOf:
            - $ref: "#/components/schemas/Settings"
            - type: "null"
        undo:
          type:
            - string
            - "null"
        finish:
          type:
            - string
            - "null"
        of:
          $ref: "#/components/schemas/NetworkEndpoint"
      required:
        - of
    ReachNeighboursResponseBody:
      type: object
      properties:
        name:
          type: string
        ingress:
          type: array
          items:
            type: object
            properties:
              name:
                type: string
              endpoint:
                $ref: "#/components/schemas/NetworkEndpoint"
              extent:
                type: string
                enum:
                  - ALL
                  - SOME
                  - NONE
                  - UNKNOWN
              ports:
                type: string
              example:
                type: object
                properties:
                  protocol:
                    type: string
                    enum:
                      - TCP
                      - UDP
                      - SCTP
                  port:
                    type: integer
                    minimum: -9007199254740991
                    maximum: 9007199254740991
                required:
                  - protocol
                  - port
            required:
              - name
              - endpoint
              - extent
              - ports
              - example
        egress:
          type: array
          items:
            type: object
            properties:
              name:
                type: string
              endpoint:
                $ref: "#/components/schemas/NetworkEndpoint"
              extent:
                type: string
                enum:
                  - ALL
                  - SOME
                  - NONE
                  - UNKNOWN
              ports:
                type: string
              example:
                type: object
                properties:
                  protocol:
                    type: string
                    enum:
                      - TCP
                      - UDP
                      - SCTP
                  port:
                    type: integer
                    minimum: -9007199254740991
                    maximum: 9007199254740991
                required:
                  - protocol
                  - port
            required:
              - name
              - endpoint
              - extent
              - ports
              - example
        sourceGaps:
          type: array
          items:
            $ref: "#/components/schemas/Gap"
      required:
        - name
        - ingress
        - egress
        - sourceGaps
    ReachMatrixRequestBody:
      type: object
      properties:
        context:
          type:
            - string
            - "null"
        manifests:
          type:
            - string
            - "null"
        files:
          anyOf:
            - type: array
              items:
                type: object
                properties:
                  name:
                    type: string
                  text:
                    type: string
                  merge:
                    type:
                      - boolean
                      - "null"
                required:
                  - name
                  - text
            - type: "null"
        merge:
          type:
            - boolean
            - "null"
        deletions:
          anyOf:
            - type: array
              items:
                type: object
                properties:
                  apiVersion:
                    type: string
                  kind:
                    type: string
                  namespace:
                    type:
                      - string
                      - "null"
                  name:
                    type: string
                required:
                  - apiVersion
                  - kind
                  - name
            - type: "null"
        namespace:
          type: string
        settings:
          anyOf:
            - $ref: "#/components/schemas/Settings"
            - type: "null"
        undo:
          type:
            - string
            - "null"
        finish:
          type:
            - string
            - "null"
      required:
        - namespace
    ReachMatrixResponseBody:
      type: object
      properties:
        ends:
          type: array
          items:
            type: object
            properties:
              name:
                type: string
              endpoint:
                $ref: "#/components/schemas/NetworkEndpoint"
            required:
              - name
              - endpoint
        rows:
          type: array
          items:
            type: array
            items:
              type: object
              properties:
                extent:
                  type: string
                  enum:
                    - ALL
                    - SOME
                    - NONE
                    - UNKNOWN
                ports:
                  type: string
                example:
                  type: object
                  properties:
                    protocol:
                      type: string
                      enum:
                        - TCP
                        - UDP
                        - SCTP
                    port:
                      type: integer
                      minimum: -9007199254740991
                      maximum: 9007199254740991
                  required:
                    - protocol
                    - port
              required:
                - extent
                - ports
                - example
        omitted:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
        sourceGaps:
          type: array
          items:
            $ref: "#/components/schemas/Gap"
      required:
        - ends
        - rows
        - omitted
        - sourceGaps
    PlanRequestBody:
      type: object
      properties:
        context:
          type:
            - string
            - "null"
        manifests:
          type:
            - string
            - "null"
        files:
          anyOf:
            - type: array
              items:
                type: object
                properties:
                  name:
                    type: string
                  text:
                    type: string
                  merge:
                    type:
                      - boolean
                      - "null"
                required:
                  - name
                  - text
            - type: "null"
        merge:
          type:
            - boolean
            - "null"
        deletions:
          anyOf:
            - type: array
              items:
                type: object
                properties:
                  apiVersion:
                    type: string
                  kind:
                    type: string
                  namespace:
                    type:
                      - string
                      - "null"
                  name:
                    type: string
                required:
                  - apiVersion
                  - kind
                  - name
            - type: "null"
        namespace:
          type:
            - string
            - "null"
        settings:
          anyOf:
            - $ref: "#/components/schemas/Settings"
            - type: "null"
        undo:
          type:
            - string
            - "null"
        finish:
          type:
            - string
            - "null"
        acceptOutages:
          anyOf:
            - type: array
              items:
                type: string
            - type: "null"
    PlanResponseBody:
      type: object
      properties:
        id:
          type: string
        errorsId:
          type: string
        verdict:
          $ref: "#/components/schemas/PlanVerdict"
        effects:
          type: array
          items:
            $ref: "#/components/schemas/PlanEffect"
        undecidedRequests:
          type: array
          items:
            type: object
            properties:
              cause:
                type: string
                enum:
                  - NOT_MODELLED
                  - NOT_RENDERED
                  - NOT_READ
                  - NOT_FINISHED
              reason:
                type: string
              remedy:
                type: string
              object:
                $ref: "#/components/schemas/ObjectRef"
              path:
                type: string
              file:
                type: string
              host:
                type: string
            required:
              - cause
              - reason
        changes:
          type: array
          items:
            $ref: "#/components/schemas/ObjectChange"
        findings:
          type: object
          properties:
            introduced:
              type: array
              items:
                $ref: "#/components/schemas/Finding"
            fixed:
              type: array
              items:
                $ref: "#/components/schemas/Finding"
            silenced:
              type: array
              items:
                $ref: "#/components/schemas/Finding"
          required:
            - introduced
            - fixed
            - silenced
        warnings:
          type: array
          items:
            type: object
            properties:
              code:
                type: string
                enum:
                  - MANAGED
                  - LATER_EDIT
                  - CASCADE
                  - STEP_LEFT
                  - BLIND_SPOT
              message:
                type: string
              object:
                $ref: "#/components/schemas/ObjectRef"
            required:
              - code
              - message
        darkHosts:
          type: array
          items:
            $ref: "#/components/schemas/Blackout"
        requests:
          type: array
          items:
            $ref: "#/components/schemas/MovedRequest"
        connections:
          type: array
          items:
            $ref: "#/components/schemas/ConnectionChange"
        connectionCount:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
        designTests:
          type: array
          items:
            type: object
            properties:
              origin:
                $ref: "#/components/schemas/Origin"
              name:
                type: string
              passed:
                type:
                  - boolean
                  - "null"
              message:
                type: string
            required:
              - origin
              - name
              - passed
              - message
        nodes:
          type: array
          items:
            type: object
            properties:
              name:
                type: string
              diff:
                type: string
            required:
              - name
              - diff
        nodeGroups:
          type: array
          items:
            type: object
            properties:
              effect:
                type: string
                enum:
                  - FAILS
                  - STILL_FAILS
                  - CHANGES
                  - RECOVERS
                  - ADDED
                  - REMOVED
              nodes:
                type: array
                items:
                  type: string
              diff:
                type: string
              joined:
                type: array
                items:
                  $ref: "#/components/schemas/ObjectRef"
              left:
                type: array
                items:
                  $ref: "#/components/schemas/ObjectRef"
              gained:
                type: array
                items:
                  $ref: "#/components/schemas/BgpExchange"
              lost:
                type: array
                items:
                  $ref: "#/components/schemas/BgpExchange"
              restarted:
                type: array
                items:
                  type: object
                  properties:
                    peer:
                      type: string
                    vrf:
                      type: string
                    settings:
                      type: array
                      items:
                        type: string
                  required:
                    - peer
                    - vrf
                    - settings
              conflicts:
                type: array
                items:
                  $ref: "#/components/schemas/BgpFault"
            required:
              - effect
              - nodes
              - diff
              - joined
              - left
              - gained
              - lost
              - restarted
              - conflicts
        pods:
          type: array
          items:
            $ref: "#/components/schemas/PodMove"
        dns:
          type: array
          items:
            type: object
            properties:
              object:
                $ref: "#/components/schemas/ObjectRef"
              diff:
                type: string
              restart:
                type: object
                properties:
                  type:
                    type: string
                    enum:
                      - ROLLOUT
                      - NEW_PODS_ONLY
                      - MUST_RECREATE
                      - UNKNOWN
                  explanation:
                    type: string
                required:
                  - type
                  - explanation
              kubelet:
                $ref: "#/components/schemas/DnsKubelet"
            required:
              - object
              - diff
              - restart
              - kubelet
        events:
          type: array
          items:
            type: object
            properties:
              source:
                $ref: "#/components/schemas/ObjectRef"
              subscriber:
                $ref: "#/components/schemas/EventDestination"
              shift:
                type: string
                enum:
                  - GAINS
                  - LOSES
                  - MAY_GAIN
                  - MAY_LOSE
                  - MAY_CHANGE
              events:
                type: array
                items:
                  type: string
              doubts:
                type: array
                items:
                  type: string
                deprecated: true
              analysisGaps:
                type: array
                items:
                  $ref: "#/components/schemas/Gap"
            required:
              - source
              - subscriber
              - shift
              - events
              - doubts
              - analysisGaps
        sourceGaps:
          type: array
          items:
            $ref: "#/components/schemas/Gap"
      required:
        - id
        - verdict
        - effects
        - undecidedRequests
        - changes
        - findings
        - warnings
        - darkHosts
        - requests
        - connections
        - connectionCount
        - designTests
        - nodes
        - nodeGroups
        - pods
        - dns
        - events
        - sourceGaps
    PlanDownloadRequestBody:
      type: object
      properties:
        context:
          type:
            - string
            - "null"
        manifests:
          type:
            - string
            - "null"
        files:
          anyOf:
            - type: array
              items:
                type: object
                properties:
                  name:
                    type: string
                  text:
                    type: string
                  merge:
                    type:
                      - boolean
                      - "null"
                required:
                  - name
                  - text
            - type: "null"
        merge:
          type:
            - boolean
            - "null"
        deletions:
          anyOf:
            - type: array
              items:
                type: object
                properties:
                  apiVersion:
                    type: string
                  kind:
                    type: string
                  namespace:
                    type:
                      - string
                      - "null"
                  name:
                    type: string
                required:
                  - apiVersion
                  - kind
                  - name
            - type: "null"
        namespace:
          type:
            - string
            - "null"
        settings:
          anyOf:
            - $ref: "#/components/schemas/Settings"
            - type: "null"
        undo:
          type:
            - string
            - "null"
        finish:
          type:
            - string
            - "null"
        format:
          type: string
          enum:
            - MANIFESTS
            - PATCH
      required:
        - format
    PlanDownloadResponseBody:
      type: object
      properties:
        fileName:
          type: string
        text:
          type: string
        notes:
          type: array
          items:
            type: string
        sourceGaps:
          type: array
          items:
            $ref: "#/components/schemas/Gap"
      required:
        - fileName
        - text
        - notes
        - sourceGaps
    CompareRequestBody:
      type: object
      properties:
        old:
          type: object
          properties:
            manifests:
              type:
                - string
                - "null"
            files:
              anyOf:
                - type: array
                  items:
                    type: object
                    properties:
                      name:
                        type: string
                      text:
                        type: string
                    required:
                      - name
                      - text
                - type: "null"
          additionalProperties: false
        new:
          type: object
          properties:
            manifests:
              type:
                - string
                - "null"
            files:
              anyOf:
                - type: array
                  items:
                    type: object
                    properties:
                      name:
                        type: string
                      text:
                        type: string
                    required:
                      - name
                      - text
                - type: "null"
          additionalProperties: false
        partial:
          type:
            - boolean
            - "null"
        namespace:
          type:
            - string
            - "null"
        settings:
          anyOf:
            - $ref: "#/components/schemas/Settings"
            - type: "null"
        acceptOutages:
          anyOf:
            - type: array
              items:
                type: string
            - type: "null"
      required:
        - old
        - new
    CompareResponseBody:
      type: object
      properties:
        verdict:
          $ref: "#/components/schemas/PlanVerdict"
        effects:
          type: array
          items:
            $ref: "#/components/schemas/PlanEffect"
        undecidedRequests:
          type: array
          items:
            type: object
            properties:
              cause:
                type: string
                enum:
                  - NOT_MODELLED
                  - NOT_RENDERED
                  - NOT_READ
                  - NOT_FINISHED
              reason:
                type: string
              remedy:
                type: string
              object:
                $ref: "#/components/schemas/ObjectRef"
              path:
                type: string
              file:
                type: string
              host:
                type: string
            required:
              - cause
              - reason
        changes:
          type: array
          items:
            $ref: "#/components/schemas/ObjectChange"
        findings:
          type: object
          properties:
            introduced:
              type: array
              items:
                $ref: "#/components/schemas/Finding"
            fixed:
              type: array
              items:
                $ref: "#/components/schemas/Finding"
            silenced:
              type: array
              items:
                $ref: "#/components/schemas/Finding"
          required:
            - introduced
            - fixed
            - silenced
        warnings:
          type: array
          items:
            type: object
            properties:
              code:
                type: string
                enum:
                  - MANAGED
                  - LATER_EDIT
                  - CASCADE
                  - STEP_LEFT
                  - BLIND_SPOT
              message:
                type: string
              object:
                $ref: "#/components/schemas/ObjectRef"
            required:
              - code
              - message
        darkHosts:
          type: array
          items:
            $ref: "#/components/schemas/Blackout"
        requests:
          type: array
          items:
            $ref: "#/components/schemas/MovedRequest"
        connections:
          type: array
          items:
            $ref: "#/components/schemas/ConnectionChange"
        connectionCount:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
        designTests:
          type: array
          items:
            type: object
            properties:
              origin:
                $ref: "#/components/schemas/Origin"
              name:
                type: string
              passed:
                type:
                  - boolean
                  - "null"
              message:
                type: string
            required:
              - origin
              - name
              - passed
              - message
        nodes:
          type: array
          items:
            type: object
            properties:
              name:
                type: string
              diff:
                type: string
            required:
              - name
              - diff
        nodeGroups:
          type: array
          items:
            type: object
            properties:
              effect:
                type: string
                enum:
                  - FAILS
                  - STILL_FAILS
                  - CHANGES
                  - RECOVERS
                  - ADDED
                  - REMOVED
              nodes:
                type: array
                items:
                  type: string
              diff:
                type: string
              joined:
                type: array
                items:
                  $ref: "#/components/schemas/ObjectRef"
              left:
                type: array
                items:
                  $ref: "#/components/schemas/ObjectRef"
              gained:
                type: array
                items:
                  $ref: "#/components/schemas/BgpExchange"
              lost:
                type: array
                items:
                  $ref: "#/components/schemas/BgpExchange"
              restarted:
                type: array
                items:
                  type: object
                  properties:
                    peer:
                      type: string
                    vrf:
                      type: string
                    settings:
                      type: array
                      items:
                        type: string
                  required:
                    - peer
                    - vrf
                    - settings
              conflicts:
                type: array
                items:
                  $ref: "#/components/schemas/BgpFault"
            required:
              - effect
              - nodes
              - diff
              - joined
              - left
              - gained
              - lost
              - restarted
              - conflicts
        pods:
          type: array
          items:
            $ref: "#/components/schemas/PodMove"
        dns:
          type: array
          items:
            type: object
            properties:
              object:
                $ref: "#/components/schemas/ObjectRef"
              diff:
                type: string
              restart:
                type: object
                properties:
                  type:
                    type: string
                    enum:
                      - ROLLOUT
                      - NEW_PODS_ONLY
                      - MUST_RECREATE
                      - UNKNOWN
                  explanation:
                    type: string
                required:
                  - type
                  - explanation
              kubelet:
                $ref: "#/components/schemas/DnsKubelet"
            required:
              - object
              - diff
              - restart
              - kubelet
        events:
          type: array
          items:
            type: object
            properties:
              source:
                $ref: "#/components/schemas/ObjectRef"
              subscriber:
                $ref: "#/components/schemas/EventDestination"
              shift:
                type: string
                enum:
                  - GAINS
                  - LOSES
                  - MAY_GAIN
                  - MAY_LOSE
                  - MAY_CHANGE
              events:
                type: array
                items:
                  type: string
              doubts:
                type: array
                items:
                  type: string
                deprecated: true
              analysisGaps:
                type: array
                items:
                  $ref: "#/components/schemas/Gap"
            required:
              - source
              - subscriber
              - shift
              - events
              - doubts
              - analysisGaps
        problems:
          type: array
          items:
            $ref: "#/components/schemas/InputProblem"
        read:
          type: object
          properties:
            old:
              $ref: "#/components/schemas/AmountRead"
            new:
              $ref: "#/components/schemas/AmountRead"
          required:
            - old
            - new
        sourceGaps:
          type: array
          items:
            $ref: "#/components/schemas/Gap"
      required:
        - verdict
        - effects
        - undecidedRequests
        - changes
        - findings
        - warnings
        - darkHosts
        - requests
        - connections
        - connectionCount
        - designTests
        - nodes
        - nodeGroups
        - pods
        - dns
        - events
        - problems
        - read
        - sourceGaps
    ApplyRequestBody:
      type: object
      properties:
        context:
          type:
            - string
            - "null"
        manifests:
          type:
            - string
            - "null"
        files:
          anyOf:
            - type: array
              items:
                type: object
                properties:
                  name:
                    type: string
                  text:
                    type: string
                  merge:
                    type:
                      - boolean
                      - "null"
                required:
                  - name
                  - text
            - type: "null"
        merge:
          type:
            - boolean
            - "null"
        deletions:
          anyOf:
            - type: array
              items:
                type: object
                properties:
                  apiVersion:
                    type: string
                  kind:
                    type: string
                  namespace:
                    type:
                      - string
                      - "null"
                  name:
                    type: string
                required:
                  - apiVersion
                  - kind
                  - name
            - type: "null"
        namespace:
          type:
            - string
            - "null"
        settings:
          anyOf:
            - $ref: "#/components/schemas/Settings"
            - type: "null"
        undo:
          type:
            - string
            - "null"
        finish:
          type:
            - string
            - "null"
        planId:
          type: string
        force:
          default: false
          type: boolean
        acceptErrors:
          type:
            - string
            - "null"
        forceConflicts:
          default: false
          type: boolean
        failOn:
          anyOf:
            - type: array
              items:
                $ref: "#/components/schemas/Concern"
            - type: "null"
        acceptOutages:
          anyOf:
            - type: array
              items:
                type: string
            - type: "null"
        reason:
          type:
            - string
            - "null"
      required:
        - planId
    ApplyResponseBody:
      type: object
      properties:
        changeId:
          type: string
        changes:
          type: array
          items:
            $ref: "#/components/schemas/ObjectChange"
        verdict:
          $ref: "#/components/schemas/PlanVerdict"
        sourceGaps:
          type: array
          items:
            $ref: "#/components/schemas/Gap"
      required:
        - changeId
        - changes
        - verdict
        - sourceGaps
    RouteRule:
      type: object
      properties:
        number:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
        name:
          type: string
        origin:
          $ref: "#/components/schemas/Origin"
        matches:
          type: array
          items:
            type: string
        conditions:
          type: array
          items:
            type: array
            items:
              $ref: "#/components/schemas/RouteCondition"
        answer:
          type: string
        destinations:
          type: array
          items:
            type: object
            properties:
              label:
                type: string
              backend:
                type: object
                properties:
                  namespace:
                    type: string
                  service:
                    type: string
                  port:
                    type: integer
                    minimum: -9007199254740991
                    maximum: 9007199254740991
                  subset:
                    type: string
                required:
                  - namespace
                  - service
              percent:
                type: number
              object:
                $ref: "#/components/schemas/ObjectRef"
              fault:
                type: string
              pods:
                $ref: "#/components/schemas/RouteBackendPods"
            required:
              - label
              - percent
        effects:
          type: array
          items:
            type: string
        example:
          $ref: "#/components/schemas/TraceRequest"
        shadowed:
          type: boolean
        undecided:
          type: boolean
      required:
        - number
        - origin
        - matches
        - conditions
        - destinations
        - effects
        - shadowed
        - undecided
    RouteHost:
      type: object
      properties:
        host:
          type: string
        internal:
          type: boolean
        sources:
          type: array
          items:
            type: object
            properties:
              object:
                $ref: "#/components/schemas/ObjectRef"
              stored:
                $ref: "#/components/schemas/ObjectRef"
              readiness:
                type: object
                properties:
                  state:
                    type: string
                    enum:
                      - READY
                      - NOT_READY
                      - PENDING
                      - IN_DRAFT
                      - NO_STATUS
                  message:
                    type: string
                required:
                  - state
              annotations:
                type: array
                items:
                  type: object
                  properties:
                    name:
                      type: string
                    role:
                      type: string
                      enum:
                        - MODELLED
                        - GUARD
                        - TUNING
                        - UNKNOWN
                    explanation:
                      type: string
                    ignored:
                      type: string
                  required:
                    - name
                    - role
              rollout:
                type: object
                properties:
                  object:
                    $ref: "#/components/schemas/ObjectRef"
                  controller:
                    type: string
                  stable:
                    type: string
                  canary:
                    type: string
                  steps:
                    type: array
                    items:
                      type: object
                      properties:
                        stablePercent:
                          type: number
                        canaryPercent:
                          type: number
                        during:
                          type: array
                          items:
                            type: string
                      required:
                        - stablePercent
                        - canaryPercent
                        - during
                required:
                  - object
                  - controller
                  - stable
                  - canary
                  - steps
            required:
              - object
              - readiness
              - annotations
        tables:
          type: array
          items:
            type: object
            properties:
              entries:
                type: array
                items:
                  type: object
                  properties:
                    entry:
                      $ref: "#/components/schemas/RouteEntryPoint"
                    ports:
                      type: array
                      items:
                        type: string
                    listeners:
                      type: array
                      items:
                        type: object
                        properties:
                          scheme:
                            type: string
                          port:
                            type: integer
                            minimum: -9007199254740991
                            maximum: 9007199254740991
                        required:
                          - scheme
                          - port
                  required:
                    - entry
                    - ports
                    - listeners
              ruleCount:
                type: integer
                minimum: -9007199254740991
                maximum: 9007199254740991
              rules:
                type: array
                items:
                  $ref: "#/components/schemas/RouteRule"
              nextCursor:
                type:
                  - string
                  - "null"
              leftOut:
                type: array
                items:
                  type: object
                  properties:
                    origin:
                      $ref: "#/components/schemas/Origin"
                    reason:
                      type: string
                  required:
                    - origin
                    - reason
              unknown:
                type: string
            required:
              - entries
              - ruleCount
              - rules
              - nextCursor
              - leftOut
      required:
        - host
        - internal
        - sources
        - tables
    TraceRequestBody:
      type: object
      properties:
        context:
          type:
            - string
            - "null"
        manifests:
          type:
            - string
            - "null"
        files:
          anyOf:
            - type: array
              items:
                type: object
                properties:
                  name:
                    type: string
                  text:
                    type: string
                  merge:
                    type:
                      - boolean
                      - "null"
                required:
                  - name
                  - text
            - type: "null"
        merge:
          type:
            - boolean
            - "null"
        deletions:
          anyOf:
            - type: array
              items:
                type: object
                properties:
                  apiVersion:
                    type: string
                  kind:
                    type: string
                  namespace:
                    type:
                      - string
                      - "null"
                  name:
                    type: string
                required:
                  - apiVersion
                  - kind
                  - name
            - type: "null"
        namespace:
          type:
            - string
            - "null"
        settings:
          anyOf:
            - $ref: "#/components/schemas/Settings"
            - type: "null"
        undo:
          type:
            - string
            - "null"
        finish:
          type:
            - string
            - "null"
        request:
          anyOf:
            - $ref: "#/components/schemas/TraceRequest"
            - type: "null"
        curl:
          type:
            - string
            - "null"
    TraceResponseBody:
      allOf:
        - $ref: "#/components/schemas/Trace"
        - type: object
          properties:
            sourceGaps:
              type: array
              items:
                $ref: "#/components/schemas/Gap"
          required:
            - sourceGaps
    TraceRemedyRequestBody:
      type: object
      properties:
        context:
          type:
            - string
            - "null"
        manifests:
          type:
            - string
            - "null"
        files:
          anyOf:
            - type: array
              items:
                type: object
                properties:
                  name:
                    type: string
                  text:
                    type: string
                  merge:
                    type:
                      - boolean
                      - "null"
                required:
                  - name
                  - text
            - type: "null"
        merge:
          type:
            - boolean
            - "null"
        deletions:
          anyOf:
            - type: array
              items:
                type: object
                properties:
                  apiVersion:
                    type: string
                  kind:
                    type: string
                  namespace:
                    type:
                      - string
                      - "null"
                  name:
                    type: string
                required:
                  - apiVersion
                  - kind
                  - name
            - type: "null"
        namespace:
          type:
            - string
            - "null"
        settings:
          anyOf:
            - $ref: "#/components/schemas/Settings"
            - type: "null"
        undo:
          type:
            - string
            - "null"
        finish:
          type:
            - string
            - "null"
        request:
          $ref: "#/components/schemas/TraceRequest"
      required:
        - request
    TraceRemedyResponseBody:
      allOf:
        - $ref: "#/components/schemas/AuthorizationRemedy"
        - type: object
          properties:
            sourceGaps:
              type: array
              items:
                $ref: "#/components/schemas/Gap"
          required:
            - sourceGaps
    RoutesHostsRequestBody:
      type: object
      properties:
        context:
          type:
            - string
            - "null"
        manifests:
          type:
            - string
            - "null"
        files:
          anyOf:
            - type: array
              items:
                type: object
                properties:
                  name:
                    type: string
                  text:
                    type: string
                  merge:
                    type:
                      - boolean
                      - "null"
                required:
                  - name
                  - text
            - type: "null"
        merge:
          type:
            - boolean
            - "null"
        deletions:
          anyOf:
            - type: array
              items:
                type: object
                properties:
                  apiVersion:
                    type: string
                  kind:
                    type: string
                  namespace:
                    type:
                      - string
                      - "null"
                  name:
                    type: string
                required:
                  - apiVersion
                  - kind
                  - name
            - type: "null"
        namespace:
          type:
            - string
            - "null"
        settings:
          anyOf:
            - $ref: "#/components/schemas/Settings"
            - type: "null"
        undo:
          type:
            - string
            - "null"
        finish:
          type:
            - string
            - "null"
        filter:
          anyOf:
            - type: object
              properties:
                text:
                  type:
                    - string
                    - "null"
                namespace:
                  type:
                    - string
                    - "null"
                internal:
                  type:
                    - boolean
                    - "null"
              additionalProperties: false
            - type: "null"
        first:
          anyOf:
            - type: integer
              minimum: -9007199254740991
              maximum: 9007199254740991
            - type: "null"
        after:
          type:
            - string
            - "null"
        rulesAfter:
          type:
            - string
            - "null"
    RoutesHostsResponseBody:
      type: object
      properties:
        hosts:
          type: array
          items:
            $ref: "#/components/schemas/RouteHost"
        totalCount:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
        nextCursor:
          type:
            - string
            - "null"
        sourceGaps:
          type: array
          items:
            $ref: "#/components/schemas/Gap"
      required:
        - hosts
        - totalCount
        - nextCursor
        - sourceGaps
    WorkloadsRequestBody:
      type: object
      properties:
        context:
          type:
            - string
            - "null"
        manifests:
          type:
            - string
            - "null"
        files:
          anyOf:
            - type: array
              items:
                type: object
                properties:
                  name:
                    type: string
                  text:
                    type: string
                  merge:
                    type:
                      - boolean
                      - "null"
                required:
                  - name
                  - text
            - type: "null"
        merge:
          type:
            - boolean
            - "null"
        deletions:
          anyOf:
            - type: array
              items:
                type: object
                properties:
                  apiVersion:
                    type: string
                  kind:
                    type: string
                  namespace:
                    type:
                      - string
                      - "null"
                  name:
                    type: string
                required:
                  - apiVersion
                  - kind
                  - name
            - type: "null"
        namespace:
          type:
            - string
            - "null"
        settings:
          anyOf:
            - $ref: "#/components/schemas/Settings"
            - type: "null"
        undo:
          type:
            - string
            - "null"
        finish:
          type:
            - string
            - "null"
        inNamespace:
          type:
            - string
            - "null"
    WorkloadsResponseBody:
      type: object
      properties:
        workloads:
          type: array
          items:
            type: object
            properties:
              apiVersion:
                type: string
              kind:
                type: string
              namespace:
                type: string
              name:
                type: string
              status:
                $ref: "#/components/schemas/WorkloadStatus"
              pods:
                type: array
                items:
                  type: string
              services:
                type: array
                items:
                  type: string
            required:
              - apiVersion
              - kind
              - name
              - status
              - pods
              - services
        services:
          type: array
          items:
            type: object
            properties:
              namespace:
                type: string
              name:
                type: string
              selector:
                type: string
              status:
                $ref: "#/components/schemas/WorkloadStatus"
              pods:
                type: array
                items:
                  type: string
              readyPods:
                type: array
                items:
                  type: string
              workloads:
                type: array
                items:
                  $ref: "#/components/schemas/ObjectRef"
            required:
              - namespace
              - name
              - status
              - pods
              - readyPods
              - workloads
        applications:
          type: array
          items:
            type: object
            properties:
              apiVersion:
                type: string
              kind:
                type: string
              namespace:
                type: string
              name:
                type: string
              status:
                $ref: "#/components/schemas/WorkloadStatus"
            required:
              - apiVersion
              - kind
              - name
              - status
        gaps:
          type: array
          items:
            type: string
          deprecated: true
        analysisGaps:
          type: array
          items:
            $ref: "#/components/schemas/Gap"
        sourceGaps:
          type: array
          items:
            $ref: "#/components/schemas/Gap"
      required:
        - workloads
        - services
        - applications
        - gaps
        - analysisGaps
        - sourceGaps
    WorkloadsSelectRequestBody:
      type: object
      properties:
        context:
          type:
            - string
            - "null"
        manifests:
          type:
            - string
            - "null"
        files:
          anyOf:
            - type: array
              items:
                type: object
                properties:
                  name:
                    type: string
                  text:
                    type: string
                  merge:
                    type:
                      - boolean
                      - "null"
                required:
                  - name
                  - text
            - type: "null"
        merge:
          type:
            - boolean
            - "null"
        deletions:
          anyOf:
            - type: array
              items:
                type: object
                properties:
                  apiVersion:
                    type: string
                  kind:
                    type: string
                  namespace:
                    type:
                      - string
                      - "null"
                  name:
                    type: string
                required:
                  - apiVersion
                  - kind
                  - name
            - type: "null"
        namespace:
          type:
            - string
            - "null"
        settings:
          anyOf:
            - $ref: "#/components/schemas/Settings"
            - type: "null"
        undo:
          type:
            - string
            - "null"
        finish:
          type:
            - string
            - "null"
        selector:
          type: string
        inNamespace:
          type:
            - string
            - "null"
      required:
        - selector
    WorkloadsSelectResponseBody:
      type: object
      properties:
        pods:
          type: array
          items:
            type: object
            properties:
              namespace:
                type: string
              name:
                type: string
              status:
                type: string
              node:
                type: string
              workload:
                $ref: "#/components/schemas/ObjectRef"
            required:
              - namespace
              - name
              - status
        templates:
          type: array
          items:
            $ref: "#/components/schemas/ObjectRef"
        nearMisses:
          type: array
          items:
            $ref: "#/components/schemas/LabelNearMiss"
        gaps:
          type: array
          items:
            type: string
          deprecated: true
        analysisGaps:
          type: array
          items:
            $ref: "#/components/schemas/Gap"
        sourceGaps:
          type: array
          items:
            $ref: "#/components/schemas/Gap"
      required:
        - pods
        - templates
        - nearMisses
        - gaps
        - analysisGaps
        - sourceGaps
    WorkloadsGraphRequestBody:
      type: object
      properties:
        context:
          type:
            - string
            - "null"
        manifests:
          type:
            - string
            - "null"
        files:
          anyOf:
            - type: array
              items:
                type: object
                properties:
                  name:
                    type: string
                  text:
                    type: string
                  merge:
                    type:
                      - boolean
                      - "null"
                required:
                  - name
                  - text
            - type: "null"
        merge:
          type:
            - boolean
            - "null"
        deletions:
          anyOf:
            - type: array
              items:
                type: object
                properties:
                  apiVersion:
                    type: string
                  kind:
                    type: string
                  namespace:
                    type:
                      - string
                      - "null"
                  name:
                    type: string
                required:
                  - apiVersion
                  - kind
                  - name
            - type: "null"
        namespace:
          type:
            - string
            - "null"
        settings:
          anyOf:
            - $ref: "#/components/schemas/Settings"
            - type: "null"
        undo:
          type:
            - string
            - "null"
        finish:
          type:
            - string
            - "null"
        object:
          type: object
          properties:
            kind:
              type: string
            namespace:
              type:
                - string
                - "null"
            name:
              type: string
          required:
            - kind
            - name
      required:
        - object
    WorkloadsGraphResponseBody:
      type: object
      properties:
        vertices:
          type: array
          items:
            type: object
            properties:
              id:
                type: string
              role:
                type: string
                enum:
                  - APPLICATION
                  - COMPONENT
                  - REVISION
                  - WORKLOAD
                  - TRAIT
                  - AUTOSCALER
                  - POD
                  - NODE
                  - SERVICE
                  - ROUTE
                  - OTHER
              object:
                $ref: "#/components/schemas/ObjectRef"
              presence:
                type: string
                enum:
                  - PRESENT
                  - PREDICTED
                  - IMPLIED
                  - MISSING
                  - UNREADABLE
              note:
                type: string
              status:
                $ref: "#/components/schemas/WorkloadStatus"
            required:
              - id
              - role
              - object
              - presence
              - status
        links:
          type: array
          items:
            type: object
            properties:
              from:
                type: string
              to:
                type: string
              type:
                type: string
                enum:
                  - OWNS
                  - INCLUDES
                  - SELECTS
                  - MATCHES_TEMPLATE
                  - RUNS_ON
                  - SCALES
                  - APPLIES_TO
                  - ROUTES_TO
              reason:
                type: string
              problem:
                type: string
            required:
              - from
              - to
              - type
              - reason
        nearMisses:
          type: array
          items:
            $ref: "#/components/schemas/LabelNearMiss"
        selectedBy:
          type: array
          items:
            type: object
            properties:
              object:
                $ref: "#/components/schemas/ObjectRef"
              selector:
                type: string
              effect:
                type: string
            required:
              - object
              - selector
              - effect
        sourceGaps:
          type: array
          items:
            $ref: "#/components/schemas/Gap"
      required:
        - vertices
        - links
        - nearMisses
        - selectedBy
        - sourceGaps
    WorkloadsOffersRequestBody:
      type: object
      properties:
        context:
          type:
            - string
            - "null"
        manifests:
          type:
            - string
            - "null"
        files:
          anyOf:
            - type: array
              items:
                type: object
                properties:
                  name:
                    type: string
                  text:
                    type: string
                  merge:
                    type:
                      - boolean
                      - "null"
                required:
                  - name
                  - text
            - type: "null"
        merge:
          type:
            - boolean
            - "null"
        deletions:
          anyOf:
            - type: array
              items:
                type: object
                properties:
                  apiVersion:
                    type: string
                  kind:
                    type: string
                  namespace:
                    type:
                      - string
                      - "null"
                  name:
                    type: string
                required:
                  - apiVersion
                  - kind
                  - name
            - type: "null"
        namespace:
          type:
            - string
            - "null"
        settings:
          anyOf:
            - $ref: "#/components/schemas/Settings"
            - type: "null"
        undo:
          type:
            - string
            - "null"
        finish:
          type:
            - string
            - "null"
        object:
          type: object
          properties:
            kind:
              type: string
            namespace:
              type:
                - string
                - "null"
            name:
              type: string
          required:
            - kind
            - name
        host:
          type:
            - string
            - "null"
      required:
        - object
    WorkloadsOffersResponseBody:
      type: object
      properties:
        offers:
          type: array
          items:
            type: object
            properties:
              type:
                type: string
                enum:
                  - SERVICE
                  - PINNED_SERVICE
                  - AUTOSCALER
                  - ROUTE
              workload:
                $ref: "#/components/schemas/ObjectRef"
              title:
                type: string
              description:
                type: string
              objects:
                type: array
                items:
                  $ref: "#/components/schemas/KubeObject"
              deletions:
                type: array
                items:
                  $ref: "#/components/schemas/ObjectRef"
            required:
              - type
              - workload
              - title
              - description
              - objects
              - deletions
        sourceGaps:
          type: array
          items:
            $ref: "#/components/schemas/Gap"
      required:
        - offers
        - sourceGaps
    WorkloadsPreviewRequestBody:
      type: object
      properties:
        context:
          type:
            - string
            - "null"
        manifests:
          type:
            - string
            - "null"
        files:
          anyOf:
            - type: array
              items:
                type: object
                properties:
                  name:
                    type: string
                  text:
                    type: string
                  merge:
                    type:
                      - boolean
                      - "null"
                required:
                  - name
                  - text
            - type: "null"
        merge:
          type:
            - boolean
            - "null"
        deletions:
          anyOf:
            - type: array
              items:
                type: object
                properties:
                  apiVersion:
                    type: string
                  kind:
                    type: string
                  namespace:
                    type:
                      - string
                      - "null"
                  name:
                    type: string
                required:
                  - apiVersion
                  - kind
                  - name
            - type: "null"
        namespace:
          type:
            - string
            - "null"
        settings:
          anyOf:
            - $ref: "#/components/schemas/Settings"
            - type: "null"
        undo:
          type:
            - string
            - "null"
        finish:
          type:
            - string
            - "null"
    WorkloadsPreviewResponseBody:
      type: object
      properties:
        components:
          type: array
          items:
            type: object
            properties:
              application:
                $ref: "#/components/schemas/ObjectRef"
              component:
                type: string
              objects:
                type: array
                items:
                  $ref: "#/components/schemas/KubeObject"
              problem:
                type: string
            required:
              - application
              - component
              - objects
        sourceGaps:
          type: array
          items:
            $ref: "#/components/schemas/Gap"
      required:
        - components
        - sourceGaps
    Problem:
      type: object
      properties:
        type:
          type: string
        title:
          type: string
        status:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
        detail:
          type: string
        code:
          type: string
      required:
        - type
        - title
        - status
        - detail
        - code
      additionalProperties: {}
