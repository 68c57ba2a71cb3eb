FROM python:3.13-slim AS build
# npm lets the build put the small Plotly bundle into the wheel.
RUN apt-get update && apt-get install -y --no-install-recommends npm
WORKDIR /source
COPY . .
RUN python -m venv /opt/bunya \
    && /opt/bunya/bin/pip install --no-cache-dir . \
    && test -f /opt/bunya/lib/python3.*/site-packages/bunya/static/vendor/plotly.js

FROM python:3.13-slim
COPY --from=build /opt/bunya /opt/bunya
ENV PATH=/opt/bunya/bin:$PATH BUNYA_HOST=0.0.0.0 BUNYA_PORT=8000
USER 65534:65534
EXPOSE 8000
HEALTHCHECK --interval=30s --timeout=5s --start-period=10s \
    CMD ["python", "-c", "import os, urllib.request; urllib.request.urlopen('http://127.0.0.1:' + os.environ['BUNYA_PORT'] + '/healthz')"]
CMD ["bunya", "serve"]
