# From the root of the checkout: docker build --file deploy/Dockerfile .
FROM python:3.13-slim
RUN --mount=type=bind,target=/source \
    pip install --no-cache-dir --constraint /source/requirements.txt "/source[postgres]" \
    && useradd --system --uid 999 thinnai \
    && install --directory --owner thinnai --mode 700 /data /backups
USER thinnai
ENV THINNAI_DATA_DIR=/data
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["thinnai"]
CMD ["serve", "--host", "0.0.0.0"]
