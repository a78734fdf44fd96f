openapi: 3.1.0
info:
  title: Signalbox
  version: 0.1.0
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
                        required:
                          - name
                          - text
                    - type: "null"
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
      responses:
        "200":
          content:
            application/json:
              schema:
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
                required:
                  - findings
                  - problems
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
                        required:
                          - name
                          - text
                    - type: "null"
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
      responses:
        "200":
          content:
            application/json:
              schema:
                type: object
                properties:
                  id:
                    type: string
                  errorsId:
                    type: string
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
                  undecidedRequests:
                    type: array
                    items:
                      type: object
                      properties:
                        host:
                          type: string
                        reason:
                          type: string
                      required:
                        - reason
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
                      required:
                        - source
                        - subscriber
                        - shift
                        - events
                        - doubts
                required:
                  - id
                  - changes
                  - findings
                  - warnings
                  - darkHosts
                  - requests
                  - undecidedRequests
                  - designTests
                  - nodes
                  - nodeGroups
                  - pods
                  - dns
                  - events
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
                        required:
                          - name
                          - text
                    - type: "null"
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
      responses:
        "200":
          content:
            application/json:
              schema:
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
                required:
                  - fileName
                  - text
                  - notes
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
                        required:
                          - name
                          - text
                    - type: "null"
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
                reason:
                  type:
                    - string
                    - "null"
              required:
                - planId
      responses:
        "200":
          content:
            application/json:
              schema:
                type: object
                properties:
                  changeId:
                    type: string
                  changes:
                    type: array
                    items:
                      $ref: "#/components/schemas/ObjectChange"
                required:
                  - changeId
                  - changes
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
                        required:
                          - name
                          - text
                    - type: "null"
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
      responses:
        "200":
          content:
            application/json:
              schema:
                type: object
                properties:
                  changes:
                    type: array
                    items:
                      $ref: "#/components/schemas/Change"
                required:
                  - changes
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
                        required:
                          - name
                          - text
                    - type: "null"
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
      responses:
        "200":
          content:
            application/json:
              schema:
                type: object
                properties:
                  change:
                    $ref: "#/components/schemas/Change"
                  progress:
                    type: array
                    items:
                      $ref: "#/components/schemas/ChangeProgress"
                required:
                  - change
                  - progress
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
                        required:
                          - name
                          - text
                    - type: "null"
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
      responses:
        "200":
          content:
            application/json:
              schema:
                type: object
                properties:
                  change:
                    $ref: "#/components/schemas/Change"
                required:
                  - change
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
                        required:
                          - name
                          - text
                    - type: "null"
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
      responses:
        "200":
          content:
            application/json:
              schema:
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
                required:
                  - stops
                  - legs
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
                        required:
                          - name
                          - text
                    - type: "null"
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
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Trace"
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
                        required:
                          - name
                          - text
                    - type: "null"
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
      responses:
        "200":
          content:
            application/json:
              schema:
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
                required:
                  - hosts
                  - totalCount
                  - nextCursor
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
                        required:
                          - name
                          - text
                    - type: "null"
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
      responses:
        "200":
          content:
            application/json:
              schema:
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
                      required:
                        - owner
                        - reason
                        - unknown
                  assumptions:
                    type: array
                    items:
                      type: string
                  findings:
                    type: array
                    items:
                      $ref: "#/components/schemas/Finding"
                required:
                  - objects
                  - obstacles
                  - assumptions
                  - findings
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
                        required:
                          - name
                          - text
                    - type: "null"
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
      responses:
        "200":
          content:
            application/json:
              schema:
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
                required:
                  - conversions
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
                        required:
                          - name
                          - text
                    - type: "null"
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
      responses:
        "200":
          content:
            application/json:
              schema:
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
                      required:
                        - name
                        - config
                        - state
                        - configurations
                        - conflicts
                        - caveats
                required:
                  - nodes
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
                        required:
                          - name
                          - text
                    - type: "null"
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
      responses:
        "200":
          content:
            application/json:
              schema:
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
                        - peers
                required:
                  - groups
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
                        required:
                          - name
                          - text
                    - type: "null"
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
      responses:
        "200":
          content:
            application/json:
              schema:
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
                required:
                  - name
                  - config
                  - state
                  - configurations
                  - conflicts
                  - caveats
                  - lines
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
                        required:
                          - name
                          - text
                    - type: "null"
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
      responses:
        "200":
          content:
            application/json:
              schema:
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
                required:
                  - conflicts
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
                        required:
                          - name
                          - text
                    - type: "null"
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
      responses:
        "200":
          content:
            application/json:
              schema:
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
                required:
                  - peer
                  - vrf
                  - prefix
                  - advertised
                  - accepted
                  - communities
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
                        required:
                          - name
                          - text
                    - type: "null"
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
      responses:
        "200":
          content:
            application/json:
              schema:
                type: object
                properties:
                  before:
                    type: string
                  after:
                    type: string
                  diff:
                    type: string
                required:
                  - before
                  - after
                  - diff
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
                        required:
                          - name
                          - text
                    - type: "null"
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
      responses:
        "200":
          content:
            application/json:
              schema:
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
                required:
                  - nodes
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
                        required:
                          - name
                          - text
                    - type: "null"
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
      responses:
        "200":
          content:
            application/json:
              schema:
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
                required:
                  - workloads
                  - services
                  - applications
                  - gaps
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
                        required:
                          - name
                          - text
                    - type: "null"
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
      responses:
        "200":
          content:
            application/json:
              schema:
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
                required:
                  - pods
                  - templates
                  - nearMisses
                  - gaps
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
                        required:
                          - name
                          - text
                    - type: "null"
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
      responses:
        "200":
          content:
            application/json:
              schema:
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
                required:
                  - vertices
                  - links
                  - nearMisses
                  - selectedBy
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
                        required:
                          - name
                          - text
                    - type: "null"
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
      responses:
        "200":
          content:
            application/json:
              schema:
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
                required:
                  - offers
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
                        required:
                          - name
                          - text
                    - type: "null"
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
      responses:
        "200":
          content:
            application/json:
              schema:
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
                required:
                  - components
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
                        required:
                          - name
                          - text
                    - type: "null"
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
      responses:
        "200":
          content:
            application/json:
              schema:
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
                        required:
                          - name
                          - text
                    - type: "null"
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
      responses:
        "200":
          content:
            application/json:
              schema:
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
                      required:
                        - libc
                        - ndots
                        - queries
                        - outcome
                        - wasted
                        - summary
                        - notes
                  kubelet:
                    $ref: "#/components/schemas/DnsKubelet"
                required:
                  - lookups
                  - kubelet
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
                        required:
                          - name
                          - text
                    - type: "null"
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
      responses:
        "200":
          content:
            application/json:
              schema:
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
                  kubelet:
                    $ref: "#/components/schemas/DnsKubelet"
                required:
                  - dependents
                  - nodes
                  - nodeCount
                  - gaps
                  - kubelet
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
                        required:
                          - name
                          - text
                    - type: "null"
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
      responses:
        "200":
          content:
            application/json:
              schema:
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
                required:
                  - kinds
                  - gaps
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
                        required:
                          - name
                          - text
                    - type: "null"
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
                  type: string
      responses:
        "200":
          content:
            application/json:
              schema:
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
                required:
                  - sources
                  - gaps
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
                        required:
                          - name
                          - text
                    - type: "null"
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
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/EventSource"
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
                        required:
                          - name
                          - text
                    - type: "null"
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
                  type: string
      responses:
        "200":
          content:
            application/json:
              schema:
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
                required:
                  - nodes
                  - links
                  - gaps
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
                        required:
                          - name
                          - text
                    - type: "null"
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
      responses:
        "200":
          content:
            application/json:
              schema:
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
                            required:
                              - destination
                              - doubts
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
                required:
                  - traces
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
    KubeObject:
      type: object
      propertyNames:
        type: string
      additionalProperties: {}
    InputProblem:
      type: object
      properties:
        message:
          type: string
        location:
          $ref: "#/components/schemas/Location"
      required:
        - message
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
        details:
          type: array
          items:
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
        - details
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
      required:
        - url
      additionalProperties: false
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
        - backends
        - endings
        - steps
        - alternatives
        - assumptions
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
            effects:
              type: array
              items:
                type: string
          required:
            - number
            - origin
            - match
            - effects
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
        - rivals
        - rivalCount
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
            required:
              - object
              - readiness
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
                  required:
                    - entry
                    - ports
              ruleCount:
                type: integer
                minimum: -9007199254740991
                maximum: 9007199254740991
              rules:
                type: array
                items:
                  $ref: "#/components/schemas/RouteRule"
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
              - leftOut
      required:
        - host
        - internal
        - sources
        - tables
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
        answer:
          type: string
        destinations:
          type: array
          items:
            type: object
            properties:
              label:
                type: string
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
      required:
        - number
        - origin
        - matches
        - destinations
        - effects
        - shadowed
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
                  leastRole:
                    $ref: "#/components/schemas/Fix"
                required:
                  - namespace
                  - name
                  - isMissing
                  - grants
                  - needs
                  - gaps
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
