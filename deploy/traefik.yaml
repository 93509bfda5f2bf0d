# PWUCA behind Traefik 3, for its file provider. Use your own entry point and resolver.
# The server needs PWUCA_URL=https://games.example.org and PWUCA_PROXIES=1.

http:
  routers:
    pwuca:
      # Prometheus asks the server directly.
      rule: Host(`games.example.org`) && !Path(`/metrics`)
      entryPoints: [websecure]
      tls: {certResolver: letsencrypt}
      service: pwuca
  services:
    pwuca:
      loadBalancer:
        # With both in containers on one network: http://pwuca:8000
        servers: [{url: "http://127.0.0.1:8000"}]
