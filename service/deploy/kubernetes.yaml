apiVersion: apps/v1
kind: Deployment
metadata:
  name: tagstress
spec:
  selector:
    matchLabels: {app: tagstress}
  strategy:
    rollingUpdate: {maxUnavailable: 0}
  template:
    metadata:
      labels: {app: tagstress}
      annotations: {prometheus.io/scrape: "true", prometheus.io/port: "8000"}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false  # they would set TAGSTRESS_PORT to the address of the Service
      terminationGracePeriodSeconds: 145  # the pause below, the deadline, and gunicorn's grace
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: tagstress
          image: tagstress:0.1.0  # build it from the Dockerfile, and name your registry here
          ports: [{name: http, containerPort: 8000}]
          env:
            - name: TAGSTRESS_TOKEN
              valueFrom:
                secretKeyRef: {name: tagstress, key: token, optional: true}
          resources:
            # A worker for each core of the limit, and up to 2 GB for each on the largest requests.
            requests: {cpu: "2", memory: 1Gi}
            limits: {cpu: "2", memory: 4Gi}
          startupProbe:
            httpGet: {path: /readyz, port: http}
            periodSeconds: 2
            failureThreshold: 90
          # An HTTP probe would wait while all workers are busy, and a long sweep would get the pod killed.
          # gunicorn replaces a worker that hangs; if gunicorn itself ends, the port closes.
          readinessProbe:
            tcpSocket: {port: http}
          livenessProbe:
            tcpSocket: {port: http}
          lifecycle:
            preStop:
              exec: {command: [sleep, "5"]}  # until the Service has stopped sending requests
          securityContext:
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
          volumeMounts: [{name: scratch, mountPath: /tmp}]
      volumes: [{name: scratch, emptyDir: {sizeLimit: 200Mi}}]
---
apiVersion: v1
kind: Service
metadata:
  name: tagstress
spec:
  selector: {app: tagstress}
  ports: [{name: http, port: 80, targetPort: http}]
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: tagstress
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: tagstress}
  minReplicas: 2
  maxReplicas: 20
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 70}
