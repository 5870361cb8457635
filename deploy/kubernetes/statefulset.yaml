# Needs a secret named oddsbot with the tokens, ODDSBOT_DATABASE_URL (PostgreSQL),
# TELEGRAM_WEBHOOK_URL and TELEGRAM_WEBHOOK_SECRET. See docs/hosting.md.
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: oddsbot
spec:
  serviceName: oddsbot-pods
  replicas: 2 # keep ODDSBOT_REPLICAS the same
  selector:
    matchLabels: {app: oddsbot}
  template:
    metadata:
      labels: {app: oddsbot}
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "9090"
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false # they would add variables that start with ODDSBOT_
      terminationGracePeriodSeconds: 40
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: oddsbot
          image: oddsbot:0.1.0 # as you pushed it
          envFrom:
            - secretRef: {name: oddsbot}
          env:
            - name: ODDSBOT_REPLICA
              valueFrom:
                fieldRef: {fieldPath: metadata.name}
            - {name: ODDSBOT_REPLICAS, value: "2"}
            - {name: ODDSBOT_SHARD_COUNT, value: "4"}
            - {name: ODDSBOT_WORKERS, value: "2"}
            - {name: ODDSBOT_MONITOR_HOST, value: 0.0.0.0}
            - {name: ODDSBOT_MONITOR_PORT, value: "9090"}
            - {name: ODDSBOT_WEBHOOK_HOST, value: 0.0.0.0}
          ports:
            - {name: webhook, containerPort: 8080}
            - {name: monitor, containerPort: 9090}
          startupProbe:
            httpGet: {path: /healthz, port: monitor}
            failureThreshold: 30
            periodSeconds: 2
          livenessProbe:
            httpGet: {path: /healthz, port: monitor}
            timeoutSeconds: 5
          readinessProbe:
            httpGet: {path: /servingz, port: monitor}
            timeoutSeconds: 5
          lifecycle:
            preStop: # lets the load balancer stop sending before the webhook closes
              exec: {command: [sleep, "5"]}
          resources:
            requests: {cpu: "1", memory: 768Mi}
            limits: {memory: 2560Mi} # 512Mi, and 1Gi for each worker
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: scratch, mountPath: /tmp}
      volumes:
        - name: scratch
          emptyDir: {}
