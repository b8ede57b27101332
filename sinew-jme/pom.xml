<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.sinew</groupId>
    <artifactId>sinew</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>sinew-jme</artifactId>
  <description>Sinew for jMonkeyEngine</description>

  <dependencies>
    <dependency>
      <groupId>dev.sinew</groupId>
      <artifactId>sinew-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.jmonkeyengine</groupId>
      <artifactId>jme3-core</artifactId>
      <version>${jme.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.jmonkeyengine</groupId>
      <artifactId>jme3-desktop</artifactId>
      <version>${jme.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.jmonkeyengine</groupId>
      <artifactId>jme3-plugins</artifactId>
      <version>${jme.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.sinew</groupId>
      <artifactId>sinew-io</artifactId>
      <scope>test</scope>
    </dependency>
    <!-- Only MinieGround needs this. -->
    <dependency>
      <groupId>com.github.stephengold</groupId>
      <artifactId>Minie</artifactId>
      <version>${minie.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>com.github.stephengold</groupId>
      <artifactId>Libbulletjme-Linux64</artifactId>
      <version>22.0.3</version>
      <classifier>SpRelease</classifier>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.sinew</groupId>
      <artifactId>sinew-testing</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- The engine is not a module, so this has a module's name but no descriptor. -->
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <archive>
            <manifestEntries>
              <Automatic-Module-Name>dev.sinew.jme</Automatic-Module-Name>
            </manifestEntries>
          </archive>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
