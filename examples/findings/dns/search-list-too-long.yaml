apiVersion: v1
kind: Pod
metadata: { name: web, namespace: shop }
spec:
  dnsConfig:
    searches:
      - zone-1.a-label-that-is-nearly-as-long-as-a-label-can-be-allowed-to-be.a-label-that-is-nearly-as-long-as-a-label-can-be-allowed-to-be.a-label-that-is-nearly-as-long-as-a-label-can-be-allowed-to-be.a-parent-domain-with-a-long-name.example.com
      - zone-2.a-label-that-is-nearly-as-long-as-a-label-can-be-allowed-to-be.a-label-that-is-nearly-as-long-as-a-label-can-be-allowed-to-be.a-label-that-is-nearly-as-long-as-a-label-can-be-allowed-to-be.a-parent-domain-with-a-long-name.example.com
      - zone-3.a-label-that-is-nearly-as-long-as-a-label-can-be-allowed-to-be.a-label-that-is-nearly-as-long-as-a-label-can-be-allowed-to-be.a-label-that-is-nearly-as-long-as-a-label-can-be-allowed-to-be.a-parent-domain-with-a-long-name.example.com
      - zone-4.a-label-that-is-nearly-as-long-as-a-label-can-be-allowed-to-be.a-label-that-is-nearly-as-long-as-a-label-can-be-allowed-to-be.a-label-that-is-nearly-as-long-as-a-label-can-be-allowed-to-be.a-parent-domain-with-a-long-name.example.com
      - zone-5.a-label-that-is-nearly-as-long-as-a-label-can-be-allowed-to-be.a-label-that-is-nearly-as-long-as-a-label-can-be-allowed-to-be.a-label-that-is-nearly-as-long-as-a-label-can-be-allowed-to-be.a-parent-domain-with-a-long-name.example.com
      - zone-6.a-label-that-is-nearly-as-long-as-a-label-can-be-allowed-to-be.a-label-that-is-nearly-as-long-as-a-label-can-be-allowed-to-be.a-label-that-is-nearly-as-long-as-a-label-can-be-allowed-to-be.a-parent-domain-with-a-long-name.example.com
      - zone-7.a-label-that-is-nearly-as-long-as-a-label-can-be-allowed-to-be.a-label-that-is-nearly-as-long-as-a-label-can-be-allowed-to-be.a-label-that-is-nearly-as-long-as-a-label-can-be-allowed-to-be.a-parent-domain-with-a-long-name.example.com
      - zone-8.a-label-that-is-nearly-as-long-as-a-label-can-be-allowed-to-be.a-label-that-is-nearly-as-long-as-a-label-can-be-allowed-to-be.a-label-that-is-nearly-as-long-as-a-label-can-be-allowed-to-be.a-parent-domain-with-a-long-name.example.com
      - zone-9.a-label-that-is-nearly-as-long-as-a-label-can-be-allowed-to-be.a-label-that-is-nearly-as-long-as-a-label-can-be-allowed-to-be.a-label-that-is-nearly-as-long-as-a-label-can-be-allowed-to-be.a-parent-domain-with-a-long-name.example.com
  containers: [{ name: web, image: "web:1.0" }]
