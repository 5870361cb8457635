apiVersion: v1
kind: Service
metadata:
  name: oddsbot-pods
spec:
  clusterIP: None
  selector: {app: oddsbot}
  ports:
    - {name: monitor, port: 9090}
---
apiVersion: v1
kind: Service
metadata:
  name: oddsbot-webhook
spec:
  selector: {app: oddsbot}
  ports:
    - {name: webhook, port: 80, targetPort: webhook}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: oddsbot-webhook
spec:
  tls:
    - hosts: [bot.example.org]
      secretName: oddsbot-tls
  rules:
    - host: bot.example.org
      http:
        paths:
          - path: /telegram
            pathType: Exact
            backend:
              service:
                name: oddsbot-webhook
                port: {name: webhook}
