"""The API key and the proxy, as QGIS holds them. Ask from the main thread: QGIS may show a dialog."""

from urllib.parse import quote

from qgis.core import QgsApplication, QgsAuthMethodConfig, QgsNetworkAccessManager
from qgis.PyQt.QtCore import QUrl
from qgis.PyQt.QtNetwork import QNetworkProxy, QNetworkProxyQuery

from ..core.base.errors import InputError

_Kind = QNetworkProxy.ProxyType
_SCHEMES = {_Kind.HttpProxy: "http", _Kind.HttpCachingProxy: "http", _Kind.Socks5Proxy: "socks5"}


def stored_key(config_id: str) -> str:
    """The password of a Basic configuration, or the token of an Authorization header."""
    if not config_id:
        return ""
    config = QgsAuthMethodConfig()
    QgsApplication.authManager().loadAuthenticationConfig(config_id, config, True)
    values = {name.lower(): value for name, value in config.configMap().items()}
    if key := values.get("password") or values.get("authorization", "").removeprefix("Bearer "):
        return str(key)
    raise InputError(
        "QGIS's authentication store gave no key. Enter its master password when asked, and choose a Basic "
        "authentication whose password is the key."
    )


def proxy_for(url: str) -> str:
    """Empty where QGIS would connect directly."""
    factory = QgsNetworkAccessManager.instance().proxyFactory()
    proxy = next(iter(factory.queryProxy(QNetworkProxyQuery(QUrl(url)))), None)
    if proxy is None or proxy.type() not in _SCHEMES:
        return ""
    login = f"{quote(proxy.user(), '')}:{quote(proxy.password(), '')}@" if proxy.user() else ""
    return f"{_SCHEMES[proxy.type()]}://{login}{proxy.hostName()}:{proxy.port()}"
