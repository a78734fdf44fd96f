apiVersion: v1
kind: Pod
metadata: { name: web, namespace: shop }
spec:
  dnsConfig:
    searches:
      [
        z1.test,
        z2.test,
        z3.test,
        z4.test,
        z5.test,
        z6.test,
        z7.test,
        z8.test,
        z9.test,
        z10.test,
        z11.test,
        z12.test,
        z13.test,
        z14.test,
        z15.test,
        z16.test,
        z17.test,
        z18.test,
        z19.test,
        z20.test,
        z21.test,
        z22.test,
        z23.test,
        z24.test,
        z25.test,
        z26.test,
        z27.test,
        z28.test,
        z29.test,
        z30.test,
        z31.test,
        z32.test,
        z33.test,
      ]
  containers: [{ name: web, image: "web:1.0" }]
