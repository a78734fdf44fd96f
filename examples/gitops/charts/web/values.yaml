host: web.example.com
replicas: 1
image: example.com/shop/web:1.4.0
